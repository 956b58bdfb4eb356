# MetalLB: https://github.com/metallb/metallb
#
# The controller counts a pool's addresses once it has loaded the pool. A pool in a configuration that it refuses
# gets no status. Older releases count nothing, and their CRD has an empty status, so the engine passes their pools.
# A progressing entry that always matches would prevent that.
group: metallb.io
kinds: [IPAddressPool]
source:
  repository: github.com/metallb/metallb
  commit: 7938d3f89b8b
  function: internal/k8s/controllers/pool_status_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: status.availableIPv4 > 0 || status.availableIPv6 > 0 || status.assignedIPv4 > 0 || status.assignedIPv6 > 0
    message: "'the controller has counted its addresses'"
---
# These are configuration, and get no status.
group: metallb.io
kinds: [L2Advertisement, BGPAdvertisement, BGPPeer, BFDProfile, Community]
source:
  repository: github.com/metallb/metallb
  commit: 7938d3f89b8b
  function: internal/k8s/controllers
workloads: none
states:
  - state: ready
