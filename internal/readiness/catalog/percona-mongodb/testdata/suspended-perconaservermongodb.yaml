apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  pause: true
status:
  state: paused
  observedGeneration: 1
