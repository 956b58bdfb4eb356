# 1Password Connect Operator: https://github.com/1Password/onepassword-operator
#
# A OnePasswordItem is ready when its Secret is written. It records no generation.
group: onepassword.com
kinds: [OnePasswordItem]
source:
  repository: github.com/1Password/onepassword-operator
  commit: 9c3b1b940d79
  function: internal/controller/onepassworditem_controller.go updateStatus
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  # The Connect server may still be starting.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
