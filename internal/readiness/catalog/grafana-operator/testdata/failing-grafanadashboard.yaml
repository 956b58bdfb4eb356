apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: DashboardSynchronized
      status: 'False'
      reason: ApplyFailed
      message: the title is empty
      observedGeneration: 1
