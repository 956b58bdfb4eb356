apiVersion: velero.io/v1
kind: VolumeSnapshotLocation
metadata:
  name: example
  namespace: default
  generation: 1
