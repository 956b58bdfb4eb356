apiVersion: enterprisesearch.k8s.elastic.co/v1
kind: EnterpriseSearch
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  count: 3
status:
  health: green
  count: 3
  availableNodes: 2
