apiVersion: datadoghq.com/v2alpha1
kind: DatadogAgent
metadata:
  name: example
  namespace: default
  generation: 1
