apiVersion: apiextensions.crossplane.io/v1beta1
kind: Usage
metadata:
  name: example
  generation: 1
