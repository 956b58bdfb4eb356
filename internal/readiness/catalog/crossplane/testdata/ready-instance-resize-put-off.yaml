apiVersion: rds.aws.upbound.io/v1beta3
kind: Instance
metadata:
  name: example
  generation: 1
spec:
  forProvider:
    instanceClass: db.m6g.large
status:
  atProvider:
    instanceClass: db.t4g.small
  conditions:
    - type: Ready
      status: 'True'
      reason: Available
    - type: Synced
      status: 'True'
      reason: ReconcileSuccess
