apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    autoscaling.keda.sh/paused: 'true'
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: ScaledObjectReady
    - type: Active
      status: Unknown
    - type: Paused
      status: 'True'
      reason: ScaledObjectPaused
