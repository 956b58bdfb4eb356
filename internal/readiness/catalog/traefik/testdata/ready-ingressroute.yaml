apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata:
  name: example
  namespace: default
  generation: 1
