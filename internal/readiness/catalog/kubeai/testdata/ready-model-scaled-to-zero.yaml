apiVersion: kubeai.org/v1
kind: Model
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 0
  minReplicas: 0
status:
  replicas:
    all: 0
    ready: 0
