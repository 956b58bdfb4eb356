apiVersion: apps.kruise.io/v1beta1
kind: StatefulSet
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 2
status:
  updateRevision: web-6d4b9
  observedGeneration: 1
  replicas: 2
  readyReplicas: 2
  updatedReplicas: 2
