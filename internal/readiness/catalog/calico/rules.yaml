# Calico: https://github.com/projectcalico/calico
#
# Calico's kinds are configuration. An IPPool gets a condition only in recent releases, and only with the v3 CRDs.
# A pool that is disabled on purpose is not Allocatable either.
group: crd.projectcalico.org
source:
  repository: github.com/projectcalico/calico
  commit: 87c15906f20c
  function: kube-controllers/pkg/controllers/ippool
workloads: none
states:
  - state: failing
    when: condition('Allocatable').reason == 'CIDROverlap'
  - state: ready
---
# This group also holds the kinds of Calico Enterprise, so the open ones are named.
group: projectcalico.org
kinds:
  - IPPool
  - IPReservation
  - NetworkPolicy
  - GlobalNetworkPolicy
  - StagedNetworkPolicy
  - StagedGlobalNetworkPolicy
  - StagedKubernetesNetworkPolicy
  - NetworkSet
  - GlobalNetworkSet
  - Tier
  - HostEndpoint
  - BGPConfiguration
  - BGPFilter
  - BGPPeer
  - FelixConfiguration
  - KubeControllersConfiguration
source:
  repository: github.com/projectcalico/calico
  commit: 87c15906f20c
  function: kube-controllers/pkg/controllers/ippool
workloads: none
states:
  - state: failing
    when: condition('Allocatable').reason == 'CIDROverlap'
  - state: ready
