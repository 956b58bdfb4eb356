apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: ScaledObjectCheckFailed
