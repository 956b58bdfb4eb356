apiVersion: gateway.k8s.aws/v1beta1
kind: ListenerRuleConfiguration
metadata:
  name: example
  namespace: default
  generation: 1
status:
  accepted: true
  message: Accepted
  observedGeneration: 1
