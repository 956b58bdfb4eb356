apiVersion: cilium.io/v2
kind: CiliumLoadBalancerIPPool
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: cilium.io/PoolConflict
      status: 'False'
      reason: resolved
    - type: cilium.io/IPsTotal
      status: Unknown
      reason: noreason
      message: '16'
