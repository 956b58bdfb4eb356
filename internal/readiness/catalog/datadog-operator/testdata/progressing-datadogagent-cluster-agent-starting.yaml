apiVersion: datadoghq.com/v2alpha1
kind: DatadogAgent
metadata:
  name: example
  namespace: default
  generation: 1
status:
  agent:
    desired: 3
    ready: 3
    upToDate: 3
  clusterAgent:
    replicas: 1
