apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: example
  generation: 1
