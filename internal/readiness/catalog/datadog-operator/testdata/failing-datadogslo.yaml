apiVersion: datadoghq.com/v1alpha1
kind: DatadogSLO
metadata:
  name: example
  namespace: default
  generation: 1
status:
  syncStatus: error creating SLO
  conditions:
    - type: Error
      status: 'True'
      message: the target is not valid
