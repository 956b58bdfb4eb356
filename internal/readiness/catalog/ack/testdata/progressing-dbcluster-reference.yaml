apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ACK.ReferencesResolved
      status: Unknown
      reason: the referenced resource is not synced yet
