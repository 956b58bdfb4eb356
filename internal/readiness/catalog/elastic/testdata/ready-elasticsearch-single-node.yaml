apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  nodeSets:
    - name: all
      count: 1
status:
  phase: Ready
  health: yellow
  availableNodes: 1
  observedGeneration: 1
