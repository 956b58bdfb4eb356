apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Available
