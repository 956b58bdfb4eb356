apiVersion: getambassador.io/v3alpha1
kind: Host
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: Pending
