apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  status: available
  activityStreamStatus: stopped
  conditions:
    - type: ACK.ResourceSynced
      status: 'True'
    - type: ACK.Advisory
      status: 'True'
