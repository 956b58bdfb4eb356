apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Scheduling
      status: 'False'
      reason: ScheduleInvalid
    - type: Synced
      status: 'False'
      reason: ReconcileError
