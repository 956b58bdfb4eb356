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
      status: 'False'
      reason: ScalerNotActive
    - type: Fallback
      status: 'False'
    - type: Paused
      status: Unknown
