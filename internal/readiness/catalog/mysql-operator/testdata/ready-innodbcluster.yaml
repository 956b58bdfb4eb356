apiVersion: mysql.oracle.com/v2
kind: InnoDBCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  instances: 3
status:
  cluster:
    status: ONLINE
    onlineInstances: 3
