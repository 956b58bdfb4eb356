apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata:
  name: example
  namespace: default
  generation: 2
status:
  phase: Failure
  observedGeneration: 1
