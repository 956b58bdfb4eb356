apiVersion: velero.io/v1
kind: BackupRepository
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Ready
