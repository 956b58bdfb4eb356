apiVersion: pgv2.percona.com/v2
kind: PerconaPGBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: Running
