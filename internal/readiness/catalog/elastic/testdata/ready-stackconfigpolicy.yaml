apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
kind: StackConfigPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Ready
