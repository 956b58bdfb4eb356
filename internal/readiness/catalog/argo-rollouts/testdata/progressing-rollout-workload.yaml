apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    rollout.argoproj.io/workload-generation: '5'
spec:
  workloadRef:
    kind: Deployment
    name: shop
status:
  workloadObservedGeneration: '4'
  phase: Healthy
