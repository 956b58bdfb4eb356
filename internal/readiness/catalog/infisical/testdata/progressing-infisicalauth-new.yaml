apiVersion: secrets.infisical.com/v1beta1
kind: InfisicalAuth
metadata:
  name: example
  namespace: default
  generation: 1
