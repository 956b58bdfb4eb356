apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  name: example
  namespace: default
  generation: 1
