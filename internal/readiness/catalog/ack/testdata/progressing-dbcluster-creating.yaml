apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  status: creating
  conditions:
    - type: ACK.ResourceSynced
      status: 'False'
