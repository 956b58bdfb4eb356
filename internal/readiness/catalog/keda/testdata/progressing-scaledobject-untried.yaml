apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: Active
      status: Unknown
    - type: Fallback
      status: Unknown
    - type: Paused
      status: Unknown
