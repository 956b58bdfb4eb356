apiVersion: apps.kruise.io/v1alpha1
kind: CloneSet
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
  updateStrategy:
    paused: true
status:
  observedGeneration: 1
