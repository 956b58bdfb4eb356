apiVersion: datadoghq.com/v1alpha1
kind: DatadogMonitor
metadata:
  name: example
  namespace: default
  generation: 1
status:
  id: 12
  monitorState: Alert
  conditions:
    - type: Active
      status: 'True'
