apiVersion: moco.cybozu.com/v1beta2
kind: MySQLCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  offline: true
