apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: example
  namespace: default
  generation: 2
status:
  hash: 9f2c
  conditions:
    - type: DashboardSynchronized
      status: 'True'
      reason: ApplySuccessful
      observedGeneration: 1
