apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Succeeded
