apiVersion: apps.kruise.io/v1beta1
kind: StatefulSet
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 2
  updateStrategy:
    rollingUpdate:
      paused: true
status:
  observedGeneration: 1
