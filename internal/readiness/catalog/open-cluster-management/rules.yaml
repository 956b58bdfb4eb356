# Open Cluster Management policies: https://github.com/open-cluster-management-io/governance-policy-propagator
#
# A Policy is ready when every cluster that it is placed on complies. It records no generation. Clusters are
# NonCompliant for as long as an enforced policy takes to install something, so that is no failure.
group: policy.open-cluster-management.io
kinds: [Policy]
source:
  repository: github.com/open-cluster-management-io/governance-policy-propagator
  commit: 19b1b7ba0073
  function: controllers/common/common_status_update.go CalculateRootCompliance
workloads: none
states:
  - state: suspended
    when: spec.disabled == true
  - state: ready
    when: status.compliant == 'Compliant'
  - state: progressing
    when: size(status.status) > 0
    message: >-
      'these clusters do not comply yet: ' +
      status.status.filter(c, c.?compliant.orValue('') != 'Compliant').map(c, c.clustername).join(', ')
  # Placement may not have chosen clusters yet.
  - state: progressing
    when: has(status.placement) && !has(status.compliant)
    message: "'it is not placed on any cluster'"
---
# A PlacementBinding gets no status.
group: policy.open-cluster-management.io
kinds: [PlacementBinding]
source:
  repository: github.com/open-cluster-management-io/governance-policy-propagator
  commit: 19b1b7ba0073
  function: api/v1/placementbinding_types.go PlacementBindingStatus (empty)
workloads: none
states:
  - state: ready
