apiVersion: packageregistry.k8s.elastic.co/v1alpha1
kind: PackageRegistry
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  count: 2
status:
  health: green
  count: 2
  availableNodes: 2
