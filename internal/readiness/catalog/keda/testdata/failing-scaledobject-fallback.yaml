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
      status: 'True'
    - type: Fallback
      status: 'True'
      reason: FallbackExists
