apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: MigratingData
  health: green
