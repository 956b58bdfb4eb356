apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: Unknown
      reason: PartialTriggerError
    - type: Active
      status: 'True'
