apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  pause: true
status:
  state: paused
  observedGeneration: 1
