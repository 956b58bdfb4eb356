apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  backupTargetURL: ''
status:
  available: false
  conditions:
    - type: Unavailable
      status: 'True'
      reason: Unavailable
