apiVersion: stackgres.io/v1
kind: SGBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  process:
    status: Running
