apiVersion: core.strimzi.io/v1beta2
kind: StrimziPodSet
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  pods: 3
  readyPods: 3
  currentPods: 1
