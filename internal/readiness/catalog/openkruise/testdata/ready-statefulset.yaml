apiVersion: apps.kruise.io/v1beta1
kind: StatefulSet
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 2
status:
  observedGeneration: 1
  replicas: 2
  readyReplicas: 2
  updatedReplicas: 2
