# Dragonfly Operator: https://github.com/dragonflydb/dragonfly-operator
#
# A Dragonfly is ready when a master is chosen and no update is rolling. Older releases write the phase in lower
# case, and mark an update in a field of its own.
group: dragonflydb.io
kinds: [Dragonfly]
source:
  repository: github.com/dragonflydb/dragonfly-operator
  commit: b28637d78d82
  function: internal/controller/dragonfly_controller.go Reconcile
workloads: owned
states:
  - state: ready
    when: status.phase in ['Ready', 'ready'] && !status.?isRollingUpdate.orValue(false)
