# CockroachDB Kubernetes Operator: https://github.com/cockroachdb/cockroach-operator
#
# A CrdbCluster's status is that of the operator's latest action. An action says Failed while it waits for a pod or
# a Job too, so only the StatefulSet can fail the cluster.
group: crdb.cockroachlabs.com
kinds: [CrdbCluster]
source:
  repository: github.com/cockroachdb/cockroach-operator
  commit: f019f0eb00ec
  function: >-
    pkg/controller/cluster_controller.go Reconcile; pkg/clusterstatus/clusterstatus.go SetClusterStatus
workloads: owned
states:
  - state: ready
    when: status.clusterStatus == 'Finished' && condition('Initialized').status == 'True'
  - state: progressing
    when: status.clusterStatus == 'Failed'
    message: >-
      status.operatorActions.filter(a, a.status == 'Failed').map(a, a.type + ': ' + a.message).join('; ')
