apiVersion: fleet.cattle.io/v1alpha1
kind: GitRepo
metadata:
  name: example
  namespace: default
  generation: 1
status:
  gitJobStatus: InProgress
  conditions:
    - type: Ready
      status: 'True'
