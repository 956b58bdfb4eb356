apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
  generation: 1
spec:
  revisionActivationPolicy: Manual
status:
  conditions:
    - type: Installed
      status: 'False'
      reason: InactivePackageRevision
