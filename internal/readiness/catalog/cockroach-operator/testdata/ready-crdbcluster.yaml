apiVersion: crdb.cockroachlabs.com/v1alpha1
kind: CrdbCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  clusterStatus: Finished
  conditions:
    - type: Initialized
      status: 'True'
