apiVersion: k8up.io/v1
kind: Schedule
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: Ready
