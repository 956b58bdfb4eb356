apiVersion: velero.io/v1
kind: Schedule
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Enabled
