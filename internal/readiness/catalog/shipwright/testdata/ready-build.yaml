apiVersion: shipwright.io/v1beta1
kind: Build
metadata:
  name: example
  namespace: default
  generation: 1
status:
  registered: 'True'
  reason: Succeeded
