apiVersion: policies.kyverno.io/v1beta1
kind: ValidatingPolicy
metadata:
  name: example
  generation: 1
status:
  conditionStatus:
    ready: true
    conditions:
      - type: WebhookConfigured
        status: 'True'
        reason: Succeeded
      - type: RBACPermissionsGranted
        status: 'True'
        reason: Succeeded
