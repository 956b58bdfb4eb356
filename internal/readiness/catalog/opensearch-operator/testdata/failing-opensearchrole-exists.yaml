apiVersion: opensearch.org/v1
kind: OpensearchRole
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: IGNORED
  reason: the role exists already
