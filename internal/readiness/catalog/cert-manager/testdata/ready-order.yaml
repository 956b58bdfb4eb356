apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: valid
