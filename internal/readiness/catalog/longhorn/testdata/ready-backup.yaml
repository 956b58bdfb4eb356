apiVersion: longhorn.io/v1beta2
kind: Backup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: Completed
