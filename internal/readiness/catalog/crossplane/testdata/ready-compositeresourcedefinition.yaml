apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Established
      status: 'True'
