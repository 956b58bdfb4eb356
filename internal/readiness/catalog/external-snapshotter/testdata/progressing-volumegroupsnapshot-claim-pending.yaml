apiVersion: groupsnapshot.storage.k8s.io/v1beta1
kind: VolumeGroupSnapshot
metadata:
  name: example
  namespace: default
  generation: 1
status:
  readyToUse: false
  error:
    message: the PVC data is not yet bound to a PV
