apiVersion: fleet.cattle.io/v1alpha1
kind: GitRepo
metadata:
  name: example
  namespace: default
  generation: 1
status:
  gitJobStatus: Failed
  conditions:
    - type: Stalled
      status: 'True'
      message: authentication is required
