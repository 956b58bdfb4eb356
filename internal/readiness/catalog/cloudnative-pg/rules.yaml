# CloudNativePG: https://github.com/cloudnative-pg/cloudnative-pg
#
# A Cluster's phase is a sentence, and its Ready condition only repeats the phase. It records no generation.
group: postgresql.cnpg.io
kinds: [Cluster]
source:
  repository: github.com/cloudnative-pg/cloudnative-pg
  commit: a95a534dbe08
  function: internal/controller/cluster_controller.go Reconcile, through RegisterPhase
workloads: owned
states:
  - state: suspended
    when: condition('cnpg.io/hibernation').status == 'True'
  - state: suspended
    when: status.phase == 'Waiting for user action'
    message: "status.phase + ': ' + status.phaseReason"
  - state: failing
    when: >-
      status.phase in [
      'Invalid cluster definition',
      'Cluster is unrecoverable and needs manual intervention',
      'Cluster cannot execute instance online upgrade due to missing architecture binary'
      ]
    message: "status.phase + ': ' + status.phaseReason"
  # A failover ends by itself. A plugin, an image catalog or a Secret may still be on its way.
  - state: failing
    when: >-
      status.phase in [
      'Failing over',
      'Unable to create required cluster objects',
      'Cluster has incomplete or invalid image catalog',
      'Cluster cannot proceed to reconciliation due to an unknown plugin being required',
      'Cluster cannot proceed to reconciliation due to an error while interacting with plugins'
      ]
    message: "status.phase + ': ' + status.phaseReason"
    longWindow: true
  - state: ready
    when: status.phase == 'Cluster in healthy state' && status.readyInstances == spec.?instances.orValue(1)
    warning: >-
      condition('ContinuousArchiving').?status.orValue('') == 'False'
      ? 'its WAL archiving fails: ' + condition('ContinuousArchiving').message
      : ''
  - state: progressing
    when: status.phase != 'Cluster in healthy state'
    message: "status.phase + (has(status.phaseReason) ? ': ' + status.phaseReason : '')"
---
# The primary applies these with SQL. On a replica cluster, applied stays unset.
group: postgresql.cnpg.io
kinds: [Database, DatabaseRole, Publication, Subscription]
source:
  repository: github.com/cloudnative-pg/cloudnative-pg
  commit: a95a534dbe08
  function: internal/management/controller/common.go markAsReady, markAsFailed, markAsUnknown
workloads: none
observedGeneration: onSuccess
states:
  - state: ready
    when: status.applied == true
  # The role, database or publication that it names may be applied a moment later.
  - state: failing
    when: status.applied == false
    message: status.message
    longWindow: true
  - state: progressing
    when: status.message != ''
    message: status.message
---
# A Pooler says active before it has a pod, and counts pods that are not ready, so its Deployment decides. Older
# releases have no phase.
group: postgresql.cnpg.io
kinds: [Pooler]
source:
  repository: github.com/cloudnative-pg/cloudnative-pg
  commit: a95a534dbe08
  function: internal/controller/pooler_status.go updatePoolerStatus
workloads: owned
states:
  - state: failing
    when: status.error != ''
    message: status.error
  - state: failing
    when: status.phase == 'failed'
    message: status.phaseReason
    longWindow: true
  - state: suspended
    when: status.phase == 'paused'
  - state: progressing
    when: status.phase == 'inactive'
    message: status.phaseReason
  - state: ready
    when: status.?instances.orValue(0) == spec.?instances.orValue(1)
---
# A Backup runs once.
group: postgresql.cnpg.io
kinds: [Backup]
source:
  repository: github.com/cloudnative-pg/cloudnative-pg
  commit: a95a534dbe08
  function: api/v1/backup_funcs.go SetAsCompleted, SetAsFailed
workloads: none
states:
  - state: ready
    when: status.phase == 'completed'
  - state: failed
    when: status.phase == 'failed'
    message: status.error
  - state: failing
    when: status.phase in ['walArchivingFailing', 'invalid backup definition']
    message: "status.phase + ': ' + status.error"
---
# A ScheduledBackup is ready once the operator has checked its schedule. The operator skips, with no error, a
# schedule that never fires and a snapshot backup in a cluster without the snapshot API. Each run is a Backup of
# its own.
group: postgresql.cnpg.io
kinds: [ScheduledBackup]
source:
  repository: github.com/cloudnative-pg/cloudnative-pg
  commit: a95a534dbe08
  function: >-
    internal/controller/scheduledbackup_controller.go Reconcile; api/v1/scheduledbackup_funcs.go SetAdmissionError
workloads: none
states:
  - state: failing
    when: status.error != ''
    message: status.error
  # A suspended schedule is never checked.
  - state: ready
    when: has(status.lastCheckTime) || spec.suspend == true
  - state: progressing
    message: "'the operator has not scheduled it yet'"
---
# Image catalogs get no status.
group: postgresql.cnpg.io
kinds: [ImageCatalog, ClusterImageCatalog]
source:
  repository: github.com/cloudnative-pg/cloudnative-pg
  commit: a95a534dbe08
  function: api/v1/imagecatalog_types.go (no status)
workloads: none
states:
  - state: ready
