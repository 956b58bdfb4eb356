apiVersion: rds.aws.upbound.io/v1beta1
kind: Instance
metadata:
  name: example
  generation: 1
spec:
  forProvider:
    instanceClass: db.m6g.large
    allocatedStorage: 20
status:
  atProvider:
    instanceClass: db.t4g.small
    allocatedStorage: 20
  conditions:
    - type: Ready
      status: 'True'
    - type: Synced
      status: 'True'
