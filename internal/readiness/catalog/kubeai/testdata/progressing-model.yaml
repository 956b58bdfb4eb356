apiVersion: kubeai.org/v1
kind: Model
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 1
  minReplicas: 1
status:
  replicas:
    all: 1
    ready: 0
