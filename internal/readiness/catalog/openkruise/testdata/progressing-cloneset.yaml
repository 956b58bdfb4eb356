apiVersion: apps.kruise.io/v1alpha1
kind: CloneSet
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
status:
  observedGeneration: 1
  replicas: 3
  availableReplicas: 3
  updatedReplicas: 1
  expectedUpdatedReplicas: 3
