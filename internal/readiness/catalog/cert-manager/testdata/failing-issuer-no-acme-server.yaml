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
      reason: ErrRegisterACMEAccount
      message: no such host
      observedGeneration: 1
