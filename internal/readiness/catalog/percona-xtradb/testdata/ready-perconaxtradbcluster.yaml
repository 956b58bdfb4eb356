apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: ready
  observedGeneration: 1
  conditions:
    - type: error
      status: 'True'
      reason: ErrorReconcile
    - type: ready
      status: 'True'
