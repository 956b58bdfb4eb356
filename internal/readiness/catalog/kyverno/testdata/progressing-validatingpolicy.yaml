apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata:
  name: example
  generation: 1
status:
  conditionStatus:
    ready: false
    conditions:
      - type: WebhookConfigured
        status: 'False'
        reason: Failed
