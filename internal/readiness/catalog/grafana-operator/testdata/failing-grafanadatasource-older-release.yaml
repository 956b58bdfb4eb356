apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDatasource
metadata:
  name: example
  namespace: default
  generation: 1
status:
  hash: 9f2c
  lastMessage: the type is unknown
