apiVersion: acid.zalan.do/v1
kind: OperatorConfiguration
metadata:
  name: example
  namespace: default
  generation: 1
