apiVersion: eks.aws.crossplane.io/v1alpha1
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
