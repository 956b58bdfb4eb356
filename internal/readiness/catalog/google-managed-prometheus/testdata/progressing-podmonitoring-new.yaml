apiVersion: monitoring.googleapis.com/v1
kind: PodMonitoring
metadata:
  name: example
  namespace: default
  generation: 1
