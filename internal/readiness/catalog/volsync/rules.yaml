# VolSync: https://github.com/backube/volsync
#
# With a manual trigger, a replication is ready when that sync has finished, as a restore needs. Otherwise it is
# ready once it runs or waits for its schedule.
group: volsync.backube
kinds: [ReplicationSource, ReplicationDestination]
source:
  repository: github.com/backube/volsync
  commit: 5ca54dab3f41
  function: >-
    internal/controller/statemachine/conditions.go setConditionSyncing, setConditionScheduled, setConditionManual, setConditionError
workloads: none
states:
  - state: suspended
    when: spec.paused == true
  # Its Secret or its volume may not exist yet.
  - state: failing
    when: condition('Synchronizing').reason == 'Error'
    longWindow: true
  - state: ready
    when: spec.trigger.manual == status.lastManualSync
  # The result of an earlier mover stays while the next one runs, and a large sync takes long.
  - state: progressing
    when: has(spec.trigger.manual)
    message: >-
      'its manual sync has not finished' +
      (object.?status.?latestMoverStatus.?result.orValue('') == 'Failed' ? ', and the last attempt failed' : '')
  - state: failing
    when: status.latestMoverStatus.result == 'Failed'
    message: "'its last sync failed'"
    longWindow: true
  - state: ready
    when: condition('Synchronizing').reason in ['SyncInProgress', 'WaitingForSchedule', 'CleaningUp']
