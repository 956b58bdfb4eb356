apiVersion: agent.k8s.elastic.co/v1alpha1
kind: Agent
metadata:
  name: example
  namespace: default
  generation: 1
status:
  health: red
