apiVersion: pyrra.dev/v1alpha1
kind: ServiceLevelObjective
metadata:
  name: example
  namespace: default
  generation: 1
status:
  type: PrometheusRule
