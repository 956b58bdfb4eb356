# Vitess Operator: https://github.com/planetscale/vitess-operator
#
# A VitessCluster has only a summary of its parts. It is ready when every cell has a gateway, and every keyspace has
# all its tablets ready and updated.
group: planetscale.com
kinds: [VitessCluster]
source:
  repository: github.com/planetscale/vitess-operator
  commit: 6b0a1b8cdbbf
  function: pkg/controller/vitesscluster/reconcile_keyspaces.go reconcileKeyspaces
workloads: owned
states:
  - state: progressing
    when: status.cells.exists(name, status.cells[name].?gatewayAvailable.orValue('') != 'True')
    message: "'not every cell has a gateway that is available'"
  - state: progressing
    when: >-
      status.cells.exists(name, has(status.cells[name].pendingChanges)) ||
      status.keyspaces.exists(name, has(status.keyspaces[name].pendingChanges))
    message: "'it has changes that wait to be rolled out'"
  - state: progressing
    when: >-
      status.keyspaces.exists(name, cel.bind(keyspace, status.keyspaces[name],
      keyspace.?readyTablets.orValue(0) < keyspace.?desiredTablets.orValue(0) ||
      keyspace.?updatedTablets.orValue(0) < keyspace.?desiredTablets.orValue(0)))
    message: "'not every tablet is ready and up to date'"
  - state: ready
    when: has(status.cells)
