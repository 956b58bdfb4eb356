apiVersion: monitoring.googleapis.com/v1
kind: PodMonitoring
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: ConfigurationCreateSuccess
      status: 'True'
