# MariaDB Operator: https://github.com/mariadb-operator/mariadb-operator
#
# A server is ready when its pods are ready and updated. It records no generation.
group: k8s.mariadb.com
kinds: [MariaDB, MaxScale]
source:
  repository: github.com/mariadb-operator/mariadb-operator
  commit: 8970edf8368c
  function: pkg/condition/ready.go SetReadyWithMariaDB, SetReadyWithMaxScaleStatus
workloads: owned
states:
  - state: suspended
    when: spec.suspend == true
  # Ready stays True while the pods still run an earlier spec.
  - state: progressing
    when: condition('Ready').reason == 'PendingUpdate'
  - state: ready
    when: condition('Ready').status == 'True'
  # Any error of one pass is reported, even a refused connection while a pod restarts.
  - state: failing
    when: condition('Ready').reason == 'Failed' || condition('Ready').reason.endsWith('Error')
    longWindow: true
---
# These are ready when the operator has reached the server and run their SQL.
group: k8s.mariadb.com
kinds: [Database, User, Grant, Connection]
source:
  repository: github.com/mariadb-operator/mariadb-operator
  commit: 8970edf8368c
  function: >-
    pkg/controller/sql/controller.go Reconcile; internal/controller/connection_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  # Waiting for the server has the reason Failed too.
  - state: progressing
    when: condition('Ready').message.matches('(MariaDB|MaxScale) (not ready|not healthy|has pending)')
  # The server, user or Secret that it names may be made a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
---
# These run a Job, or a CronJob if they have a schedule. Complete is True after a failure too.
group: k8s.mariadb.com
kinds: [Backup, Restore, SqlJob]
source:
  repository: github.com/mariadb-operator/mariadb-operator
  commit: 8970edf8368c
  function: pkg/condition/complete.go SetCompleteWithJob, SetCompleteWithCronJob
workloads: none
states:
  - state: failed
    when: condition('Complete').reason == 'JobFailed'
  - state: ready
    when: condition('Complete').reason == 'JobComplete'
  # Waiting for the server or for another backup has the reason Failed too, so the message decides.
  - state: failing
    when: condition('Complete').reason == 'Failed' && condition('Complete').message.startsWith('Error creating')
    longWindow: true
  # A schedule is ready once its CronJob exists. Only the message tells that a run failed. That stays until the next
  # run, even after the spec has been repaired, so it is only a warning.
  - state: ready
    when: condition('Complete').reason.startsWith('CronJob')
    warning: "condition('Complete').message == 'Failed' ? 'its last scheduled run failed' : ''"
  - state: suspended
    when: condition('Complete').reason == 'JobSuspended'
---
# A PhysicalBackup runs Jobs or takes VolumeSnapshots, on a schedule of its own. Complete is True after a failed Job too.
group: k8s.mariadb.com
kinds: [PhysicalBackup]
source:
  repository: github.com/mariadb-operator/mariadb-operator
  commit: 8970edf8368c
  function: >-
    internal/controller/physicalbackup_controller_job.go reconcileJobStatus; physicalbackup_controller_snapshot.go
workloads: none
states:
  - state: suspended
    when: condition('Complete').reason in ['JobSuspended', 'SnapshotSuspended']
  - state: ready
    when: condition('Complete').reason in ['JobComplete', 'SnapshotComplete']
  # Any failed Job that still exists is reported. Deleting that Job clears the failure.
  - state: failing
    when: condition('Complete').reason == 'JobFailed'
  # The snapshot controller tries again.
  - state: failing
    when: condition('Complete').reason == 'SnapshotFailed'
    longWindow: true
  # By default the first backup is taken at once, and is waited for.
  - state: ready
    when: >-
      spec.schedule.cron != '' && !spec.schedule.?immediate.orValue(true) &&
      condition('Complete').reason in ['JobNotComplete', 'SnapshotNotComplete']
    message: "'it is scheduled'"
