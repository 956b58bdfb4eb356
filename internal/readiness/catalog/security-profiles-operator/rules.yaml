# Security Profiles Operator: https://github.com/kubernetes-sigs/security-profiles-operator
#
# A profile's state is the least advanced of its states on the nodes. Partial and Disabled profiles are not meant to
# be installed.
group: security-profiles-operator.x-k8s.io
kinds: [SeccompProfile, SelinuxProfile, AppArmorProfile]
source:
  repository: github.com/kubernetes-sigs/security-profiles-operator
  commit: a2e4c4bdf47d
  function: internal/pkg/manager/nodestatus/nodestatus.go reconcileStatus
workloads: none
states:
  - state: ready
    when: status.status == 'Installed'
  - state: suspended
    when: status.status in ['Disabled', 'Partial']
  - state: failing
    when: status.status == 'Error'
    message: "'a node could not install it; its events have the cause'"
    longWindow: true
