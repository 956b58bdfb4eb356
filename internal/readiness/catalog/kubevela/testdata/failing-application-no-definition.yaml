apiVersion: core.oam.dev/v1beta1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  status: rendering
  conditions:
    - type: Ready
      status: 'False'
      reason: ReconcileError
      message: its component type was not found
