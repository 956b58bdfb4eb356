apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: initializing
  observedGeneration: 1
