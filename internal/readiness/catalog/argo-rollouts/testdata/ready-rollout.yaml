apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    rollout.argoproj.io/workload-generation: '4'
status:
  observedGeneration: '1'
  workloadObservedGeneration: '4'
  currentPodHash: 6d4f
  phase: Healthy
