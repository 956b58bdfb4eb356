apiVersion: traefik.containo.us/v1alpha1
kind: Middleware
metadata:
  name: example
  namespace: default
  generation: 1
