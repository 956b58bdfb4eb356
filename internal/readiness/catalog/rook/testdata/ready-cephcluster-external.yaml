apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Connected
  state: Connected
  ceph:
    health: HEALTH_WARN
