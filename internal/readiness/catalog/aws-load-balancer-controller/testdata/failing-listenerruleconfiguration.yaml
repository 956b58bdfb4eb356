apiVersion: gateway.k8s.aws/v1beta1
kind: ListenerRuleConfiguration
metadata:
  name: example
  namespace: default
  generation: 1
status:
  accepted: false
  message: the Secret is missing
  observedGeneration: 1
