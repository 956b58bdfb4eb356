apiVersion: notification.toolkit.fluxcd.io/v1
kind: Receiver
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  suspend: true
