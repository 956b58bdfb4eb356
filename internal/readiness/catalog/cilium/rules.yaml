# Cilium: https://github.com/cilium/cilium
#
# The operator has validated each policy since Cilium 1.16. Nothing says when the agents have begun to enforce it.
#
# Limit: before 1.16, or with validation switched off, a policy gets no status and never passes. Its CRD declares a
# status all the same, and nothing in the object tells it from a policy that the operator has yet to refuse.
# Such clusters need a rule of the user's own.
group: cilium.io
kinds: [CiliumNetworkPolicy, CiliumClusterwideNetworkPolicy]
source:
  repository: github.com/cilium/cilium
  commit: 0609eefdd7ea
  function: operator/pkg/networkpolicy/validator.go updateCondition
workloads: none
states:
  - state: failing
    when: condition('Valid').status == 'False'
  - state: ready
    when: condition('Valid').status == 'True'
  - state: progressing
    message: "'the Cilium operator has not validated it yet, which it never does before release 1.16 or with validation switched off'"
---
# A pool's conditions hold its counts, with status Unknown, and a conflict if there is one. The conflict is written
# only when it begins or ends, so its generation lags. Older releases name it io.cilium/conflict.
group: cilium.io
kinds: [CiliumLoadBalancerIPPool]
source:
  repository: github.com/cilium/cilium
  commit: "026740195c43"
  function: operator/pkg/lbipam/lbipam.go markPoolConflicting, unmarkPool
workloads: none
states:
  - state: failing
    when: >-
      status.conditions.exists(c, c.type in ['cilium.io/PoolConflict', 'io.cilium/conflict'] && c.status == 'True')
    message: status.conditions.filter(c, c.status == 'True')[0].message
  - state: ready
    when: size(status.conditions) > 0
    message: "'the operator has counted its addresses'"
---
# An agent adds a condition only for a selector or pattern that it cannot parse.
group: cilium.io
kinds: [CiliumL2AnnouncementPolicy]
source:
  repository: github.com/cilium/cilium
  commit: 00cfe9e813c6
  function: pkg/l2announcer/l2announcer.go updatePolicyStatus
workloads: none
states:
  - state: failing
    when: status.conditions.exists(c, c.status == 'True')
    message: status.conditions.filter(c, c.status == 'True').map(c, c.message).join('; ')
  - state: ready
---
# Each condition names a fault, and is False when all is well. None says whether a BGP session is established.
# With the operator's status reports switched off, there are no conditions and the object never passes.
group: cilium.io
kinds: [CiliumBGPClusterConfig]
source:
  repository: github.com/cilium/cilium
  commit: 3470c87ac05f
  function: operator/pkg/bgp/cluster.go reconcileBGPClusterConfig
workloads: none
states:
  # A peer's configuration may be created a moment later.
  - state: failing
    when: status.conditions.exists(c, c.status == 'True' && !c.type.endsWith('NoMatchingNode'))
    message: status.conditions.filter(c, c.status == 'True').map(c, c.message).join('; ')
    longWindow: true
  - state: progressing
    when: status.conditions.exists(c, c.status == 'True')
    message: "'no node matches its selector yet'"
  - state: ready
    when: size(status.conditions) > 0
    message: "'the operator has found no fault in it'"
---
# The operator checks only that the Secret named in authSecretRef exists.
group: cilium.io
kinds: [CiliumBGPPeerConfig]
source:
  repository: github.com/cilium/cilium
  commit: 100b93f5e13b
  function: operator/pkg/bgp/peer.go reconcilePeerConfig
workloads: none
states:
  - state: ready
    when: "!object.?spec.?authSecretRef.hasValue()"
    message: "'it names no Secret to wait for'"
  # The Secret may be created a moment later.
  - state: failing
    when: status.conditions.exists(c, c.status == 'True' && c.observedGeneration >= metadata.generation)
    message: status.conditions.filter(c, c.status == 'True')[0].message
    longWindow: true
  - state: ready
    when: status.conditions.exists(c, c.status == 'False' && c.observedGeneration >= metadata.generation)
    message: "'the operator has found its Secret'"
