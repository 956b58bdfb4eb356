apiVersion: fleet.cattle.io/v1alpha1
kind: GitRepo
metadata:
  name: example
  namespace: default
  generation: 1
status:
  gitJobStatus: Current
  summary:
    errApplied: 1
  conditions:
    - type: Ready
      status: 'False'
      message: ErrApplied(1)
