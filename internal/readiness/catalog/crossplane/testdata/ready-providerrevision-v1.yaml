apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Healthy
      status: 'True'
