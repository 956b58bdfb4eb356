apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Installed
      status: 'False'
      reason: UnpackingPackage
      message: 'cannot unpack package: no such tag'
