apiVersion: kubeflow.org/v1
kind: Notebook
metadata:
  name: example
  namespace: default
  generation: 1
status:
  readyReplicas: 1
