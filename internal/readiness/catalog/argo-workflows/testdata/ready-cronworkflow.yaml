apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: example
  namespace: default
  generation: 1
