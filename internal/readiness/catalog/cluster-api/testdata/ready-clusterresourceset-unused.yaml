apiVersion: addons.cluster.x-k8s.io/v1beta1
kind: ClusterResourceSet
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
