apiVersion: infinispan.org/v1
kind: Infinispan
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 2
status:
  conditions:
    - type: PreliminaryChecksPassed
      status: 'True'
    - type: WellFormed
      status: 'True'
