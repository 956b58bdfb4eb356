apiVersion: generators.external-secrets.io/v1alpha1
kind: Password
metadata:
  name: example
  namespace: default
  generation: 1
