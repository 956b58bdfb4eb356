apiVersion: solr.apache.org/v1beta1
kind: SolrPrometheusExporter
metadata:
  name: example
  namespace: default
  generation: 1
status:
  ready: true
