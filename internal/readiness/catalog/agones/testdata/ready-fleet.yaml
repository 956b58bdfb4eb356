apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
status:
  replicas: 3
  readyReplicas: 1
  reservedReplicas: 0
  allocatedReplicas: 2
