apiVersion: k8up.io/v1
kind: PreBackupPod
metadata:
  name: example
  namespace: default
  generation: 1
