# Pyrra: https://github.com/pyrra-dev/pyrra
#
# An objective's status names the kind of object that its rules were written to. It records no generation and no error.
group: pyrra.dev
kinds: [ServiceLevelObjective]
source:
  repository: github.com/pyrra-dev/pyrra
  commit: 1ba95afbf90b
  function: kubernetes/controllers/servicelevelobjective.go Reconcile
workloads: none
states:
  - state: ready
    when: status.type != ''
