apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
  generation: 1
spec:
  desiredState: Active
status:
  conditions:
    - type: RevisionHealthy
      status: 'False'
      reason: UnhealthyPackageRevision
      message: cannot resolve package dependencies
