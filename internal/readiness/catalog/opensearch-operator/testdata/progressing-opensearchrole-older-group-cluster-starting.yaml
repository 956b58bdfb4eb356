apiVersion: opensearch.opster.io/v1
kind: OpensearchRole
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: ERROR
  reason: error creating opensearch client
