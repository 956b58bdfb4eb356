# Kube-OVN: https://github.com/kubeovn/kube-ovn
#
# A Vpc says standby when its router exists and it can take subnets. It records no generation and no error.
group: kubeovn.io
kinds: [Vpc]
source:
  repository: github.com/kubeovn/kube-ovn
  commit: 1533681d7a6b
  function: pkg/controller/vpc.go handleAddOrUpdateVpc
workloads: none
states:
  - state: ready
    when: status.standby == true
---
# A Subnet is ready when its switch is set up.
group: kubeovn.io
kinds: [Subnet]
source:
  repository: github.com/kubeovn/kube-ovn
  commit: 1533681d7a6b
  function: pkg/controller/subnet_status.go patchSubnetStatus
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  # Its Vpc or its Vlan may be applied a moment later.
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').message != ''
    longWindow: true
