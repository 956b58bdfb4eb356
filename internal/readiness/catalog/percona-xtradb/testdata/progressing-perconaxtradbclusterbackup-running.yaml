apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBClusterBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: Running
