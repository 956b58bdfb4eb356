apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Progressing
  state: Creating
  message: the OSDs are being set up
