apiVersion: opensearch.org/v1
kind: OpensearchRole
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: ERROR
  reason: the request was refused
