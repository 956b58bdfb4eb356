apiVersion: barmancloud.cnpg.io/v1
kind: ObjectStore
metadata:
  name: example
  namespace: default
  generation: 1
