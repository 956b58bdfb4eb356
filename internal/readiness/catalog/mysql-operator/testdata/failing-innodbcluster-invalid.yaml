apiVersion: mysql.oracle.com/v2
kind: InnoDBCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  cluster:
    status: INVALID
