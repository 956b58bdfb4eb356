# MetalLB: https://github.com/metallb/metallb
#
# These are configuration. Recent releases count a pool's addresses in its status, and older ones write nothing.
group: metallb.io
kinds: [IPAddressPool, L2Advertisement, BGPAdvertisement, BGPPeer, BFDProfile, Community]
source:
  repository: github.com/metallb/metallb
  commit: 7938d3f89b8b
  function: internal/k8s/controllers/pool_status_controller.go Reconcile
workloads: none
states:
  - state: ready
