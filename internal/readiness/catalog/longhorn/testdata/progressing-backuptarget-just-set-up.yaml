apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  backupTargetURL: s3://backups@eu-west-1/
status:
  available: false
  conditions:
    - type: Unavailable
      status: 'True'
      reason: Unavailable
      message: backup target URL is empty
