apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    runner-scale-set-id: '7'
