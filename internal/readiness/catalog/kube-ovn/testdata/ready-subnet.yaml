apiVersion: kubeovn.io/v1
kind: Subnet
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Validated
      status: 'True'
    - type: Ready
      status: 'True'
      reason: ResetLogicalSwitchAclSuccess
