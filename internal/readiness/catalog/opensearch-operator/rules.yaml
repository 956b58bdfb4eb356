# OpenSearch Kubernetes Operator: https://github.com/opensearch-project/opensearch-k8s-operator
#
# A cluster says RUNNING before it has a pod, so its health decides. It records no generation.
group: opensearch.org
kinds: [OpenSearchCluster]
source:
  repository: github.com/opensearch-project/opensearch-k8s-operator
  commit: ef6502ab2712
  function: >-
    opensearch-operator/controllers/opensearchController.go Reconcile; opensearch-operator/pkg/reconcilers/cluster.go UpdateClusterStatus
workloads: owned
states:
  - state: progressing
    when: status.componentsStatus.exists(c, c.status in ['InProgress', 'Upgrading'])
    message: "'its nodes are being restarted or upgraded'"
  # A cluster is also red while it recovers its primary shards after a restart.
  - state: failing
    when: status.initialized == true && status.health == 'red'
    message: "'it is red: some primary shards are not assigned'"
    longWindow: true
  - state: ready
    when: status.phase == 'RUNNING' && status.initialized == true && status.health == 'green'
  # A single node has nowhere to put replica shards, so it stays yellow.
  - state: ready
    when: >-
      status.phase == 'RUNNING' &&
      status.initialized == true &&
      status.health == 'yellow' &&
      size(spec.nodePools) == 1 &&
      spec.nodePools[0].replicas == 1
    warning: "'it is yellow: its only node cannot hold replica shards'"
---
# These are ready when they are written through the cluster's API.
group: opensearch.org
kinds:
  - OpensearchRole
  - OpensearchActionGroup
  - OpensearchComponentTemplate
  - OpensearchIndexTemplate
  - OpenSearchISMPolicy
  - OpensearchSnapshotPolicy
  - OpensearchTenant
  - OpensearchUser
  - OpensearchUserRoleBinding
source:
  repository: github.com/opensearch-project/opensearch-k8s-operator
  commit: ef6502ab2712
  function: opensearch-operator/pkg/reconcilers/{role,users}.go Reconcile
workloads: none
states:
  - state: ready
    when: status.state == 'CREATED'
  # The operator does not touch an entry that existed before, so the spec is not in effect.
  - state: failing
    when: status.state == 'IGNORED'
    message: status.reason
  # The cluster says RUNNING minutes before it answers.
  - state: progressing
    when: status.reason == 'error creating opensearch client'
    message: "'the cluster does not answer yet'"
  - state: failing
    when: status.state == 'ERROR'
    message: status.reason
    longWindow: true
---
# A cluster says RUNNING before it has a pod, so its health decides. It records no generation. This is the group of
# older releases.
group: opensearch.opster.io
kinds: [OpenSearchCluster]
source:
  repository: github.com/opensearch-project/opensearch-k8s-operator
  commit: ef6502ab2712
  function: >-
    opensearch-operator/controllers/opensearchController.go Reconcile; opensearch-operator/pkg/reconcilers/cluster.go UpdateClusterStatus
workloads: owned
states:
  - state: progressing
    when: status.componentsStatus.exists(c, c.status in ['InProgress', 'Upgrading'])
    message: "'its nodes are being restarted or upgraded'"
  # A cluster is also red while it recovers its primary shards after a restart.
  - state: failing
    when: status.initialized == true && status.health == 'red'
    message: "'it is red: some primary shards are not assigned'"
    longWindow: true
  - state: ready
    when: status.phase == 'RUNNING' && status.initialized == true && status.health == 'green'
  # A single node has nowhere to put replica shards, so it stays yellow.
  - state: ready
    when: >-
      status.phase == 'RUNNING' &&
      status.initialized == true &&
      status.health == 'yellow' &&
      size(spec.nodePools) == 1 &&
      spec.nodePools[0].replicas == 1
    warning: "'it is yellow: its only node cannot hold replica shards'"
---
# These are ready when they are written through the cluster's API. This is the group of older releases.
group: opensearch.opster.io
kinds:
  - OpensearchRole
  - OpensearchActionGroup
  - OpensearchComponentTemplate
  - OpensearchIndexTemplate
  - OpenSearchISMPolicy
  - OpensearchSnapshotPolicy
  - OpensearchTenant
  - OpensearchUser
  - OpensearchUserRoleBinding
source:
  repository: github.com/opensearch-project/opensearch-k8s-operator
  commit: ef6502ab2712
  function: opensearch-operator/pkg/reconcilers/{role,users}.go Reconcile
workloads: none
states:
  - state: ready
    when: status.state == 'CREATED'
  # The operator does not touch an entry that existed before, so the spec is not in effect.
  - state: failing
    when: status.state == 'IGNORED'
    message: status.reason
  # The cluster says RUNNING minutes before it answers.
  - state: progressing
    when: status.reason == 'error creating opensearch client'
    message: "'the cluster does not answer yet'"
  - state: failing
    when: status.state == 'ERROR'
    message: status.reason
    longWindow: true
