apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state:
    phase: Completed
