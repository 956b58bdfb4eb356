apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata:
  name: example
  namespace: default
  generation: 2
status:
  state: error
  observedGeneration: 1
  message: the size is unsafe
