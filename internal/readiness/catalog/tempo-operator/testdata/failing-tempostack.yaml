apiVersion: tempo.grafana.com/v1alpha1
kind: TempoStack
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
    - type: ConfigurationError
      status: 'True'
      reason: InvalidStorageConfig
      message: the secret was not found
