# Longhorn: https://github.com/longhorn/longhorn-manager
#
# A Volume is ready when it can be attached, or is attached with every replica healthy. It stays detached until a
# pod uses it.
group: longhorn.io
kinds: [Volume]
source:
  repository: github.com/longhorn/longhorn-manager
  commit: 5ddaa369fa7e
  function: controller/volume_controller.go ReconcileVolumeState, ReconcileEngineReplicaState
workloads: none
states:
  # Longhorn salvages a faulted volume by itself when a replica comes back.
  - state: failing
    when: status.robustness == 'faulted'
    longWindow: true
  # Replicas cannot be placed until the nodes have reported their disks.
  - state: failing
    when: condition('Scheduled').status == 'False'
    longWindow: true
  - state: failing
    when: status.cloneStatus.state == 'failed'
    longWindow: true
  - state: progressing
    when: spec.dataSource != '' && !status.?cloneStatus.?state.orValue('').contains('completed')
    message: "'its data is still being copied'"
  # A standby volume restores for as long as it exists.
  - state: progressing
    when: status.restoreRequired == true && !status.?isStandby.orValue(false)
    message: "'it is being restored from a backup'"
  - state: ready
    when: status.state == 'detached' || status.state == 'attached' && status.robustness == 'healthy'
---
# A BackupTarget is ready when Longhorn can list it.
group: longhorn.io
kinds: [BackupTarget]
source:
  repository: github.com/longhorn/longhorn-manager
  commit: 5ddaa369fa7e
  function: controller/backup_target_controller.go reconcile
workloads: none
states:
  # Longhorn makes a default target with no URL, which stays unavailable until backups are set up.
  - state: ready
    when: spec.backupTargetURL == ''
  - state: ready
    when: status.available == true
  - state: progressing
    when: condition('Unavailable').message.contains('URL is empty')
    message: "'its new URL has not been tried yet'"
  - state: failing
    when: condition('Unavailable').status == 'True'
    longWindow: true
---
# A RecurringJob is ready when a manager has taken it on. Its runs are not reported.
group: longhorn.io
kinds: [RecurringJob]
source:
  repository: github.com/longhorn/longhorn-manager
  commit: 5ddaa369fa7e
  function: controller/recurring_job_controller.go syncRecurringJob
workloads: none
states:
  - state: ready
    when: status.ownerID != ''
---
# Some settings are not applied until every volume is detached. A Setting that has never been applied has no status.
group: longhorn.io
kinds: [Setting]
source:
  repository: github.com/longhorn/longhorn-manager
  commit: 5ddaa369fa7e
  function: controller/setting_controller.go syncSetting
workloads: none
states:
  - state: progressing
    when: status.applied == false
    message: "'it is not applied yet, which may need every volume to be detached'"
  - state: ready
    when: status.applied == true
---
# A Node is ready when its manager runs. A cordoned node is not Schedulable, which is no fault.
group: longhorn.io
kinds: [Node]
source:
  repository: github.com/longhorn/longhorn-manager
  commit: 5ddaa369fa7e
  function: controller/node_controller.go syncNode
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
---
# A BackingImage is ready when one disk holds it. Longhorn copies it to other disks as replicas need it.
group: longhorn.io
kinds: [BackingImage]
source:
  repository: github.com/longhorn/longhorn-manager
  commit: 5ddaa369fa7e
  function: controller/backing_image_controller.go syncBackingImage
workloads: none
states:
  - state: ready
    when: status.diskFileStatusMap.exists(disk, status.diskFileStatusMap[disk].state == 'ready')
  - state: failing
    when: status.diskFileStatusMap.exists(disk, status.diskFileStatusMap[disk].state.startsWith('failed'))
    message: status.diskFileStatusMap.map(disk, status.diskFileStatusMap[disk].message).join('; ')
    longWindow: true
---
# A Backup runs once.
group: longhorn.io
kinds: [Backup]
source:
  repository: github.com/longhorn/longhorn-manager
  commit: 5ddaa369fa7e
  function: controller/backup_controller.go reconcile
workloads: none
states:
  - state: ready
    when: status.state == 'Completed'
  - state: failed
    when: status.state == 'Error'
    message: status.error
