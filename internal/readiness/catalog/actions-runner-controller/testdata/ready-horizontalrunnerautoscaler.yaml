apiVersion: actions.summerwind.dev/v1alpha1
kind: HorizontalRunnerAutoscaler
metadata:
  name: example
  namespace: default
  generation: 1
status:
  desiredReplicas: 0
