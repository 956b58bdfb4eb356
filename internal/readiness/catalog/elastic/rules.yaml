# Elastic Cloud on Kubernetes: https://github.com/elastic/cloud-on-k8s
#
# Elasticsearch is ready when the operator has no changes left to apply and the cluster is green.
group: elasticsearch.k8s.elastic.co
kinds: [Elasticsearch]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/controller/elasticsearch/reconcile/state.go UpdateWithPhase, UpdateClusterHealth
workloads: owned
states:
  - state: suspended
    when: condition('OrchestrationPaused').status == 'True'
  - state: failing
    when: status.phase == 'Invalid'
    message: "'its spec is invalid: ' + condition('ReconciliationComplete').message"
  # A node cannot shut down until its shards have somewhere to go.
  - state: failing
    when: status.phase == 'Stalled'
    message: "'a node cannot shut down, since its shards have nowhere to go'"
    longWindow: true
  # A cluster is also red while it recovers its primary shards after a restart.
  - state: failing
    when: status.phase == 'Ready' && status.health == 'red'
    message: "'it is red: some primary shards are not assigned'"
    longWindow: true
  # Green is about shards, so the nodes are counted too. CEL cannot sum a list: node sets after the sixth are left to
  # their StatefulSets.
  - state: progressing
    when: >-
      status.phase == 'Ready' &&
      cel.bind(counts, spec.nodeSets.map(nodeSet, nodeSet.?count.orValue(0)) + [0, 0, 0, 0, 0, 0],
      status.?availableNodes.orValue(0) < counts[0] + counts[1] + counts[2] + counts[3] + counts[4] + counts[5])
    message: "'only ' + string(status.?availableNodes.orValue(0)) + ' of its nodes are ready'"
  - state: ready
    when: status.phase == 'Ready' && status.health == 'green'
  # A single node has nowhere to put replica shards, so it stays yellow.
  - state: ready
    when: >-
      status.phase == 'Ready' &&
      status.health == 'yellow' &&
      size(spec.nodeSets) == 1 &&
      spec.nodeSets[0].count == 1
    warning: "'it is yellow: its only node cannot hold replica shards'"
  - state: progressing
    when: status.phase == 'Ready' && status.health == 'yellow'
    message: "'it is yellow: some replica shards are not assigned'"
---
# Kibana is red until its first pod is up, and green while others are not, so the pods are counted.
group: kibana.k8s.elastic.co
kinds: [Kibana]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/controller/common/status.go DeploymentStatus
workloads: owned
states:
  - state: suspended
    when: condition('OrchestrationPaused').status == 'True'
  - state: progressing
    when: status.elasticsearchAssociationStatus in ['Pending', 'Failed']
  - state: ready
    when: status.health == 'green' && status.?availableNodes.orValue(0) == spec.?count.orValue(0)
---
# ApmServer is red until its first pod is up, and green while others are not, so the pods are counted.
group: apm.k8s.elastic.co
kinds: [ApmServer]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/controller/common/status.go DeploymentStatus
workloads: owned
states:
  - state: suspended
    when: condition('OrchestrationPaused').status == 'True'
  - state: progressing
    when: status.elasticsearchAssociationStatus in ['Pending', 'Failed']
  - state: ready
    when: status.health == 'green' && status.?availableNodes.orValue(0) == spec.?count.orValue(0)
---
# EnterpriseSearch is red until its first pod is up, and green while others are not, so the pods are counted.
group: enterprisesearch.k8s.elastic.co
kinds: [EnterpriseSearch]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/controller/common/status.go DeploymentStatus
workloads: owned
states:
  - state: suspended
    when: condition('OrchestrationPaused').status == 'True'
  - state: progressing
    when: status.associationStatus in ['Pending', 'Failed']
  - state: ready
    when: status.health == 'green' && status.?availableNodes.orValue(0) == spec.?count.orValue(0)
---
# ElasticMapsServer is red until its first pod is up, and green while others are not, so the pods are counted.
group: maps.k8s.elastic.co
kinds: [ElasticMapsServer]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/controller/common/status.go DeploymentStatus
workloads: owned
states:
  - state: suspended
    when: condition('OrchestrationPaused').status == 'True'
  - state: progressing
    when: status.associationStatus in ['Pending', 'Failed']
  - state: ready
    when: status.health == 'green' && status.?availableNodes.orValue(0) == spec.?count.orValue(0)
---
# PackageRegistry is red until its first pod is up, and green while others are not, so the pods are counted.
group: packageregistry.k8s.elastic.co
kinds: [PackageRegistry]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/controller/common/status.go DeploymentStatus
workloads: owned
states:
  - state: suspended
    when: condition('OrchestrationPaused').status == 'True'
  - state: ready
    when: status.health == 'green' && status.?availableNodes.orValue(0) == spec.?count.orValue(0)
---
# Agent is green when its associations are established and all its pods are ready. It is red until the first is.
group: agent.k8s.elastic.co
kinds: [Agent]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/controller/agent/health.go CalculateHealth
workloads: owned
states:
  - state: suspended
    when: condition('OrchestrationPaused').status == 'True'
  - state: ready
    when: status.health == 'green'
---
# Beat is green when its associations are established and all its pods are ready. It is red until the first is.
group: beat.k8s.elastic.co
kinds: [Beat]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/controller/beat/common/health.go calculateHealth
workloads: owned
states:
  - state: suspended
    when: condition('OrchestrationPaused').status == 'True'
  - state: ready
    when: status.health == 'green'
---
# Logstash is red until its first pod is up. Older releases report no health, only the counts.
group: logstash.k8s.elastic.co
kinds: [Logstash]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/controller/logstash/reconcile.go calculateStatus
workloads: owned
states:
  - state: suspended
    when: condition('OrchestrationPaused').status == 'True'
  - state: ready
    when: "has(status.health) ? status.health == 'green' : status.availableNodes == spec.count"
---
# A StackConfigPolicy is ready when every cluster that it selects has applied it.
group: stackconfigpolicy.k8s.elastic.co
kinds: [StackConfigPolicy]
source:
  repository: github.com/elastic/cloud-on-k8s
  commit: 7b93383d8ec1
  function: pkg/apis/stackconfigpolicy/v1alpha1/stackconfigpolicy_types.go StackConfigPolicyStatus.Update
workloads: none
states:
  - state: ready
    when: status.phase == 'Ready'
  - state: failing
    when: status.phase in ['Invalid', 'Conflict']
  - state: failing
    when: status.phase == 'Error'
    longWindow: true
