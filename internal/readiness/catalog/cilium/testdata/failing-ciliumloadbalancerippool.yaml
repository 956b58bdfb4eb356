apiVersion: cilium.io/v2
kind: CiliumLoadBalancerIPPool
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: cilium.io/PoolConflict
      status: 'True'
      reason: cidr_overlap
      message: it overlaps another pool
