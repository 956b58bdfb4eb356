apiVersion: pulumi.com/v1
kind: Stack
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'False'
      reason: NotReadyStalled
    - type: Stalled
      status: 'True'
      reason: SpecInvalid
      message: it names two sources
