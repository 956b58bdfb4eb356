apiVersion: secrets.infisical.com/v1alpha1
kind: InfisicalSecret
metadata:
  name: example
  namespace: default
  generation: 1
