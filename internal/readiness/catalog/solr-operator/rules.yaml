# Apache Solr Operator: https://github.com/apache/solr-operator
#
# A SolrCloud has only counts. It is ready when every node is ready and runs the present spec.
group: solr.apache.org
kinds: [SolrCloud]
source:
  repository: github.com/apache/solr-operator
  commit: ed5c5c7d28a4
  function: controllers/solrcloud_controller.go createCloudStatus
workloads: owned
states:
  - state: ready
    when: >-
      status.readyReplicas == spec.?replicas.orValue(3) &&
      status.upToDateNodes == spec.?replicas.orValue(3)
---
# The exporter is ready when its Deployment has a ready pod.
group: solr.apache.org
kinds: [SolrPrometheusExporter]
source:
  repository: github.com/apache/solr-operator
  commit: ed5c5c7d28a4
  function: controllers/solrprometheusexporter_controller.go Reconcile
workloads: owned
states:
  - state: ready
    when: status.ready == true
---
# A SolrBackup runs once, unless it recurs. One that recurs clears its outcome for each run.
group: solr.apache.org
kinds: [SolrBackup]
source:
  repository: github.com/apache/solr-operator
  commit: ed5c5c7d28a4
  function: controllers/solrbackup_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: status.successful == true || has(status.nextScheduledTime) || size(status.history) > 0
  - state: failed
    when: status.finished == true && status.successful == false
    message: "'it finished without backing up every collection'"
