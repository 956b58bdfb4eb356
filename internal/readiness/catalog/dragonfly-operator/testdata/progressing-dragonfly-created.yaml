apiVersion: dragonflydb.io/v1alpha1
kind: Dragonfly
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: ResourcesCreated
