apiVersion: apiextensions.crossplane.io/v1beta1
kind: Usage
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
