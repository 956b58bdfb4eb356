apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  url: https://charts.example.com
status:
  observedGeneration: 1
