apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  suspend: true
