apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata:
  name: example
  namespace: default
  generation: 1
status:
  available: true
  conditions:
    - type: Unavailable
      status: 'False'
