apiVersion: infinispan.org/v1
kind: Infinispan
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 0
status:
  conditions:
    - type: GracefulShutdown
      status: 'True'
    - type: WellFormed
      status: 'False'
