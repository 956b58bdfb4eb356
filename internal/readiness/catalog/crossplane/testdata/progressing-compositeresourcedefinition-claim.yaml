apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: example
  generation: 1
spec:
  claimNames:
    kind: Shop
status:
  conditions:
    - type: Established
      status: 'True'
