apiVersion: stackgres.io/v1
kind: SGDbOps
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Running
      status: 'True'
      reason: OperationRunning
