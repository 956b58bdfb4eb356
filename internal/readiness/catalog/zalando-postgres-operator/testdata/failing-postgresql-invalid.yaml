apiVersion: acid.zalan.do/v1
kind: postgresql
metadata:
  name: example
  namespace: default
  generation: 1
status:
  PostgresClusterStatus: Invalid
