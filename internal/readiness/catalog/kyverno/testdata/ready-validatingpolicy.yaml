apiVersion: policies.kyverno.io/v1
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
      - type: RBACPermissionsGranted
        status: 'True'
