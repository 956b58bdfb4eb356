apiVersion: apps.kruise.io/v1alpha1
kind: CloneSet
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
  updateStrategy:
    partition: 2
status:
  observedGeneration: 1
  updateRevision: web-5c
  replicas: 3
  availableReplicas: 3
  updatedReplicas: 1
  expectedUpdatedReplicas: 1
