apiVersion: apps.kruise.io/v1alpha1
kind: SidecarSet
metadata:
  name: example
  generation: 1
status:
  observedGeneration: 1
  matchedPods: 0
  readyPods: 0
  updatedPods: 0
