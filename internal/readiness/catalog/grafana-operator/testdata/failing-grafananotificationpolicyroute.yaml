apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaNotificationPolicyRoute
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: InvalidSpec
      status: 'True'
      observedGeneration: 1
