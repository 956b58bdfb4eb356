apiVersion: kubeflow.org/v1
kind: Notebook
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    kubeflow-resource-stopped: '2026-01-01T00:00:00Z'
status:
  readyReplicas: 0
