apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: ReconcileFailed
