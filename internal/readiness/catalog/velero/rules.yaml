# Velero: https://github.com/vmware-tanzu/velero
#
# A BackupStorageLocation is ready when Velero can list its bucket.
group: velero.io
kinds: [BackupStorageLocation]
source:
  repository: github.com/vmware-tanzu/velero
  commit: d30d389b5606
  function: pkg/controller/backup_storage_location_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: status.phase == 'Available'
  # It is checked only once a minute by default, so a fix takes that long to show.
  - state: failing
    when: status.phase == 'Unavailable'
    message: status.message
    longWindow: true
---
# A VolumeSnapshotLocation has a phase in its schema, but nothing sets it.
group: velero.io
kinds: [VolumeSnapshotLocation]
source:
  repository: github.com/vmware-tanzu/velero
  commit: d30d389b5606
  function: pkg/apis/velero/v1/volume_snapshot_location_type.go VolumeSnapshotLocationStatus (never written)
workloads: none
states:
  - state: ready
---
# A Schedule is ready when its cron expression is accepted. Each run is a Backup of its own.
group: velero.io
kinds: [Schedule]
source:
  repository: github.com/vmware-tanzu/velero
  commit: d30d389b5606
  function: pkg/controller/schedule_controller.go Reconcile, SetupWithManager
workloads: none
states:
  # The controller skips a paused Schedule, so one that is created paused never gets a status.
  - state: ready
    when: spec.paused == true
  - state: ready
    when: status.phase == 'Enabled'
  - state: failing
    when: status.phase == 'FailedValidation'
    message: status.validationErrors.join('; ')
---
# A Backup or a Restore runs once. A phase such as FinalizingPartiallyFailed can only end in PartiallyFailed.
group: velero.io
kinds: [Backup, Restore]
source:
  repository: github.com/vmware-tanzu/velero
  commit: d30d389b5606
  function: pkg/controller/backup_controller.go Reconcile; pkg/controller/restore_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: status.phase == 'Completed'
  - state: failed
    when: status.phase == 'FailedValidation'
    message: status.validationErrors.join('; ')
  - state: failed
    when: status.phase.endsWith('Failed')
    message: >-
      status.?failureReason.orValue('it is ' + status.phase + ', with ' + string(status.?errors.orValue(0)) + ' errors')
---
# A BackupRepository is ready when it has been initialized or opened.
group: velero.io
kinds: [BackupRepository]
source:
  repository: github.com/vmware-tanzu/velero
  commit: d30d389b5606
  function: pkg/controller/backup_repository_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: status.phase == 'Ready'
  - state: failing
    when: status.phase == 'NotReady'
    message: status.message
    longWindow: true
