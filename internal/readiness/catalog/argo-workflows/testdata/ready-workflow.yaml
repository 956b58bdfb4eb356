apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Succeeded
