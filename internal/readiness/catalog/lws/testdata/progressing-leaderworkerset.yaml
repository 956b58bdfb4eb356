apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 2
status:
  readyReplicas: 2
  conditions:
    - type: Available
      status: 'False'
    - type: UpdateInProgress
      status: 'True'
