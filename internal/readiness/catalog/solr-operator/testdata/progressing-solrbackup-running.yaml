apiVersion: solr.apache.org/v1beta1
kind: SolrBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  startTimestamp: '2026-01-01T00:00:00Z'
