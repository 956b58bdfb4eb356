apiVersion: opensearch.org/v1
kind: OpenSearchCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  nodePools:
    - replicas: 1
status:
  phase: RUNNING
  initialized: true
  health: yellow
