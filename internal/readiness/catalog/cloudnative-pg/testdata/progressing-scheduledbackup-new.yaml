apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata:
  name: example
  namespace: default
  generation: 1
