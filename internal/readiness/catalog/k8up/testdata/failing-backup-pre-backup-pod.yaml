apiVersion: k8up.io/v1
kind: Backup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: PreBackupPodReady
      status: 'False'
      reason: Failed
