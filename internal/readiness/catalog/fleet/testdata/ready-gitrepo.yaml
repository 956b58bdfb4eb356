apiVersion: fleet.cattle.io/v1alpha1
kind: GitRepo
metadata:
  name: example
  namespace: default
  generation: 1
status:
  gitJobStatus: Current
  summary:
    desiredReady: 2
    ready: 2
  conditions:
    - type: Ready
      status: 'True'
