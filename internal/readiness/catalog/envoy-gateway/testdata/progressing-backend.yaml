apiVersion: gateway.envoyproxy.io/v1alpha1
kind: Backend
metadata:
  name: example
  namespace: default
  generation: 1
