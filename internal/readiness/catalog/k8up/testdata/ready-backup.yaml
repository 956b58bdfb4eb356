apiVersion: k8up.io/v1
kind: Backup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: Ready
    - type: Completed
      status: 'True'
      reason: Succeeded
