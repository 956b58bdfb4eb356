apiVersion: flagger.app/v1beta1
kind: Canary
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Waiting
  conditions:
    - type: Promoted
      status: Unknown
      reason: Waiting
      message: a webhook has not approved it
