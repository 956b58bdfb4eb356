# EMQX Operator: https://github.com/emqx/emqx-operator
#
# The conditions are the steps that an EMQX has passed, and those named Progressing stay True. Ready is removed when
# the pods change.
group: apps.emqx.io
kinds: [EMQX]
source:
  repository: github.com/emqx/emqx-operator
  commit: 2ca6a10d73e1
  function: controllers/apps/v2beta1/status_machine.go
workloads: owned
states:
  - state: ready
    when: condition('Ready').status == 'True'
