apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Ready
  observedGeneration: 1
  ceph:
    health: HEALTH_ERR
    details:
      OSD_FULL:
        message: an OSD is full
