apiVersion: datadoghq.com/v1alpha1
kind: DatadogSLO
metadata:
  name: example
  namespace: default
  generation: 1
status:
  syncStatus: OK
