apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Progressing
  message: more replicas need to be updated
  conditions:
    - type: Available
      status: 'True'
    - type: Healthy
      status: 'False'
