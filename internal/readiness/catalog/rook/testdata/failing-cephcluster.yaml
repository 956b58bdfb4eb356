apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Progressing
  state: Error
  message: there are too few nodes for the monitors
