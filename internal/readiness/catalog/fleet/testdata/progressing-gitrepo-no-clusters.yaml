apiVersion: fleet.cattle.io/v1alpha1
kind: GitRepo
metadata:
  name: example
  namespace: default
  generation: 1
status:
  gitJobStatus: Current
  summary:
    desiredReady: 0
    ready: 0
  conditions:
    - type: Ready
      status: 'True'
