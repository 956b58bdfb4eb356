apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Completed
      status: 'True'
      reason: AllJobsCompleted
