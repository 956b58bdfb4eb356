apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
  generation: 1
spec:
  package: example/p:v2
status:
  currentIdentifier: example/p:v2
  currentRevision: p-1a2b
  conditions:
    - type: Installed
      status: 'True'
    - type: Healthy
      status: 'True'
