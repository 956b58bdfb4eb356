apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata:
  name: example
  namespace: default
  generation: 1
status:
  readyToUse: false
  error:
    message: the snapshot class was not found
