apiVersion: eks.aws.upbound.io/v1beta1
kind: NodeGroup
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Synced
      status: 'False'
      reason: ReconcileError
      message: 'cannot resolve references: referenced field was empty'
