apiVersion: kubeovn.io/v1
kind: Subnet
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Validated
      status: 'False'
    - type: Ready
      status: 'False'
      reason: ValidateLogicalSwitchFailed
      message: its range overlaps another
