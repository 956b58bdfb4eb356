apiVersion: kargo.akuity.io/v1alpha1
kind: Promotion
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Errored
  message: a step failed
