apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDBBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: error
  error: the storage was not found
