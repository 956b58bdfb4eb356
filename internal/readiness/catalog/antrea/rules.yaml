# Antrea: https://github.com/antrea-io/antrea
#
# A policy is ready when every node that needs it has realized it.
group: crd.antrea.io
kinds: [ClusterNetworkPolicy, NetworkPolicy]
source:
  repository: github.com/antrea-io/antrea
  commit: fc70f2bb7037
  function: pkg/controller/networkpolicy/status_controller.go syncHandler
workloads: none
states:
  - state: ready
    when: status.phase == 'Realized'
  - state: failing
    when: status.phase == 'Failed'
    message: condition('RealizationFailure').message
  - state: failing
    when: condition('Realizable').status == 'False'
---
# A group is ready when its members have been worked out.
group: crd.antrea.io
kinds: [ClusterGroup, Group]
source:
  repository: github.com/antrea-io/antrea
  commit: fc70f2bb7037
  function: pkg/controller/networkpolicy/clustergroup.go updateClusterGroupStatus; pkg/controller/networkpolicy/group.go updateGroupStatus
workloads: none
states:
  - state: ready
    when: condition('GroupMembersComputed').status == 'True'
---
# An Egress is ready when a node holds its address. The conditions are only for an address from a pool.
group: crd.antrea.io
kinds: [Egress]
source:
  repository: github.com/antrea-io/antrea
  commit: fc70f2bb7037
  function: pkg/agent/controller/egress/egress_controller.go updateEgressStatus; pkg/controller/egress/controller.go
workloads: none
states:
  # Its pool may be applied a moment later.
  - state: failing
    when: condition('IPAllocated').status == 'False' || condition('IPAssigned').status == 'False'
    longWindow: true
  - state: ready
    when: status.egressNode != ''
