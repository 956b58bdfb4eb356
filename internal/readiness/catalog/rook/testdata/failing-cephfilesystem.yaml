apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Failure
