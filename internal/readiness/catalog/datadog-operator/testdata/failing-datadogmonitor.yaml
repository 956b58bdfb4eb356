apiVersion: datadoghq.com/v1alpha1
kind: DatadogMonitor
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Error
      status: 'True'
      message: the query is not valid
