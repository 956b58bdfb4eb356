apiVersion: crdb.cockroachlabs.com/v1alpha1
kind: CrdbCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  clusterStatus: Failed
  operatorActions:
    - type: Initialize
      status: Failed
      message: the pod is not running
