apiVersion: solr.apache.org/v1beta1
kind: SolrCloud
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
status:
  replicas: 3
  readyReplicas: 3
  upToDateNodes: 1
