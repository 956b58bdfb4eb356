apiVersion: solr.apache.org/v1beta1
kind: SolrBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  finished: true
  successful: true
