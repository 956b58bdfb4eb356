apiVersion: datadoghq.com/v1alpha1
kind: DatadogMonitor
metadata:
  name: example
  namespace: default
  generation: 1
