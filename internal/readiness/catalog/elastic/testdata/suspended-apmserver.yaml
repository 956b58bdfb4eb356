apiVersion: apm.k8s.elastic.co/v1
kind: ApmServer
metadata:
  name: example
  namespace: default
  generation: 1
status:
  health: green
  conditions:
    - type: OrchestrationPaused
      status: 'True'
