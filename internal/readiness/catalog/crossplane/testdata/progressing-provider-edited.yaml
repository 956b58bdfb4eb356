apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
  generation: 1
spec:
  package: example/p:v3
status:
  currentIdentifier: example/p:v2
  conditions:
    - type: Installed
      status: 'True'
    - type: Healthy
      status: 'True'
