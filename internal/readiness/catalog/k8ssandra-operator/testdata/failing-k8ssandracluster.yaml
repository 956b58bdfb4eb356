apiVersion: k8ssandra.io/v1alpha1
kind: K8ssandraCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  error: the secret was not found
