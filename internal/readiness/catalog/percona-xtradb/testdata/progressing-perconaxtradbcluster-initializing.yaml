apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: initializing
  observedGeneration: 1
