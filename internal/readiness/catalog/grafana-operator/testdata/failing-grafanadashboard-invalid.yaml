apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: InvalidSpec
      status: 'True'
      reason: InvalidModelResolution
      message: the JSON is not valid
      observedGeneration: 1
