apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 2
status:
  currentPodHash: 6d4f
  stableRS: 6d4f
  replicas: 2
  updatedReplicas: 2
  availableReplicas: 2
