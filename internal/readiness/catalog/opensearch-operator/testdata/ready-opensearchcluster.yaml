apiVersion: opensearch.org/v1
kind: OpenSearchCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: RUNNING
  initialized: true
  health: green
