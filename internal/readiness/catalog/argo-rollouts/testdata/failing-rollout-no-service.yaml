apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Degraded
  message: 'InvalidSpec: service web not found'
