apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Progressing
