# CSI external-snapshotter: https://github.com/kubernetes-csi/external-snapshotter
#
# A snapshot is ready when a volume can be restored from it. The controller retries after an error, and clears it on
# success.
group: snapshot.storage.k8s.io
kinds: [VolumeSnapshot, VolumeSnapshotContent]
source:
  repository: github.com/kubernetes-csi/external-snapshotter
  commit: afb2f0d85e00
  function: >-
    pkg/common-controller/snapshot_controller.go updateSnapshotStatus, updateSnapshotErrorStatusWithEvent
workloads: none
states:
  - state: ready
    when: status.readyToUse == true
  - state: progressing
    when: status.error.message.contains('not yet bound')
    message: status.error.message
  - state: failing
    when: has(status.error)
    message: status.error.message
    longWindow: true
---
# A class gets no status.
group: snapshot.storage.k8s.io
kinds: [VolumeSnapshotClass]
source:
  repository: github.com/kubernetes-csi/external-snapshotter
  commit: afb2f0d85e00
  function: client/apis/volumesnapshot/v1/types.go (no status)
workloads: none
states:
  - state: ready
---
# A group snapshot reports as a single snapshot does.
group: groupsnapshot.storage.k8s.io
kinds: [VolumeGroupSnapshot, VolumeGroupSnapshotContent]
source:
  repository: github.com/kubernetes-csi/external-snapshotter
  commit: afb2f0d85e00
  function: pkg/common-controller/groupsnapshot_controller_helper.go updateGroupSnapshotStatus
workloads: none
states:
  - state: ready
    when: status.readyToUse == true
  - state: progressing
    when: status.error.message.contains('not yet bound')
    message: status.error.message
  - state: failing
    when: has(status.error)
    message: status.error.message
    longWindow: true
---
# A class gets no status.
group: groupsnapshot.storage.k8s.io
kinds: [VolumeGroupSnapshotClass]
source:
  repository: github.com/kubernetes-csi/external-snapshotter
  commit: afb2f0d85e00
  function: client/apis/volumegroupsnapshot (no status)
workloads: none
states:
  - state: ready
