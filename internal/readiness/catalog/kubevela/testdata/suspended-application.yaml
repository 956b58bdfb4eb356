apiVersion: core.oam.dev/v1beta1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  status: workflowSuspending
