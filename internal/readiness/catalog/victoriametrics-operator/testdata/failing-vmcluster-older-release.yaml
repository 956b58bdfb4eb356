apiVersion: operator.victoriametrics.com/v1beta1
kind: VMCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  clusterStatus: failed
  reason: the quota is exceeded
