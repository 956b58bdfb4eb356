apiVersion: hnc.x-k8s.io/v1alpha2
kind: SubnamespaceAnchor
metadata:
  name: example
  namespace: default
  generation: 1
status:
  status: Forbidden
