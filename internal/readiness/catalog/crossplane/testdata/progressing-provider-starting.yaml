apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Installed
      status: 'True'
    - type: Healthy
      status: 'False'
      reason: UnhealthyPackageRevision
      message: provider package deployment is unavailable
