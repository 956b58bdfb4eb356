apiVersion: velero.io/v1
kind: Backup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Completed
