apiVersion: policies.kyverno.io/v1beta1
kind: ValidatingPolicy
metadata:
  name: example
  generation: 1
spec:
  evaluation:
    admission:
      enabled: false
status:
  conditionStatus:
    ready: true
    conditions:
      - type: RBACPermissionsGranted
        status: 'True'
        reason: Succeeded
