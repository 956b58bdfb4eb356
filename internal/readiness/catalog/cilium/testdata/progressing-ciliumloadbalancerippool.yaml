apiVersion: cilium.io/v2
kind: CiliumLoadBalancerIPPool
metadata:
  name: example
  generation: 1
