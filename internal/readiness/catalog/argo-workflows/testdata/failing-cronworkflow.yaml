apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: SpecError
      status: 'True'
      message: the schedule is malformed
