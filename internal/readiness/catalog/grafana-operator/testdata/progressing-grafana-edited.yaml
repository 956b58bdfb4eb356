apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata:
  name: example
  namespace: default
  generation: 2
spec: {}
status:
  stage: complete
  stageStatus: success
  conditions:
    - type: GrafanaReady
      status: 'True'
      observedGeneration: 1
