apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: example
  namespace: default
  generation: 1
