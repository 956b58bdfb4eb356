apiVersion: flagger.app/v1beta1
kind: Canary
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Failed
  conditions:
    - type: Promoted
      status: 'False'
      reason: Failed
      message: the analysis failed
