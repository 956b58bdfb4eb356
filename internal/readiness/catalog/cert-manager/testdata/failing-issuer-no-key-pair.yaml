apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: ErrGetKeyPair
      message: the secret was not found
      observedGeneration: 1
