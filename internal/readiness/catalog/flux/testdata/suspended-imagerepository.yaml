apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageRepository
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  suspend: true
