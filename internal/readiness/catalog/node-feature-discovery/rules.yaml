# Node Feature Discovery: https://github.com/kubernetes-sigs/node-feature-discovery
#
# A NodeFeatureRule gets no status. A NodeFeatureGroup only lists the nodes that match, which may be none.
group: nfd.k8s-sigs.io
kinds: [NodeFeatureRule, NodeFeatureGroup, NodeFeature]
source:
  repository: github.com/kubernetes-sigs/node-feature-discovery
  commit: 76e6cc8cc0d5
  function: api/nfd/v1alpha1/types.go NodeFeatureGroupStatus
workloads: none
states:
  - state: ready
