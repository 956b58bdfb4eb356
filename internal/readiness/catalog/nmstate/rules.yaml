# Kubernetes NMState: https://github.com/nmstate/kubernetes-nmstate
#
# A policy is ready when every ready node that it selects is configured. It records no generation.
group: nmstate.io
kinds: [NodeNetworkConfigurationPolicy]
source:
  repository: github.com/nmstate/kubernetes-nmstate
  commit: c97527555ffa
  function: pkg/policyconditions/conditions.go setPolicyStatus
workloads: none
states:
  - state: failing
    when: condition('Degraded').status == 'True'
  - state: ready
    when: condition('Available').status == 'True'
  # The nodes that it selects may not have joined yet.
  - state: progressing
    when: condition('Available').reason == 'NoMatchingNode'
