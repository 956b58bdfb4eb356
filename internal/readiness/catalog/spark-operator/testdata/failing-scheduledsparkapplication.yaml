apiVersion: sparkoperator.k8s.io/v1beta2
kind: ScheduledSparkApplication
metadata:
  name: example
  namespace: default
  generation: 1
status:
  scheduleState: FailedValidation
  reason: the schedule is malformed
