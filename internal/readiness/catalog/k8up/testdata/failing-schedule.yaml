apiVersion: k8up.io/v1
kind: Schedule
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: Failed
      message: the expression is not valid
