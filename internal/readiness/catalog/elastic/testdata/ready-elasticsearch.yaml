apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  nodeSets:
    - name: master
      count: 3
    - name: data
      count: 4
status:
  phase: Ready
  health: green
  availableNodes: 7
  observedGeneration: 1
