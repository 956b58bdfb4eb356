# Cut from what the running controller wrote.
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  generation: 1
  name: store
  namespace: shop
spec:
  provider:
    fake:
      data:
      - key: a
        value: one
      - key: b
        value: two
status:
  capabilities: ReadWrite
  conditions:
  - lastTransitionTime: "2026-12-29T16:18:25Z"
    message: store validated
    reason: Valid
    status: "True"
    type: Ready
