apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: example
  namespace: default
  generation: 1
