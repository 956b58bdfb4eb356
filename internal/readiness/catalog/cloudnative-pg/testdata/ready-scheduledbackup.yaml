apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  lastCheckTime: '2026-01-01T00:00:00Z'
