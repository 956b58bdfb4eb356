apiVersion: k8s.mariadb.com/v1alpha1
kind: PhysicalBackup
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  schedule:
    cron: 0 3 * * *
    immediate: false
status:
  conditions:
    - type: Complete
      status: 'False'
      reason: JobNotComplete
      message: Scheduled
