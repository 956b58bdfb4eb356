# Cilium: https://github.com/cilium/cilium
#
# The operator has validated each policy since Cilium 1.16. Nothing says when the agents have begun to enforce it.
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
    message: "'the Cilium operator has not validated it yet, which it does from release 1.16 unless that is switched off'"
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
