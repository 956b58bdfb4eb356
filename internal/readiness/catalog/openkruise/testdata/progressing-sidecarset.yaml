apiVersion: apps.kruise.io/v1alpha1
kind: SidecarSet
metadata:
  name: example
  generation: 1
spec:
  updateStrategy:
    type: RollingUpdate
    partition: 0
status:
  observedGeneration: 1
  matchedPods: 2
  readyPods: 2
  updatedPods: 1
