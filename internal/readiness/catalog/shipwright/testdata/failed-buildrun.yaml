apiVersion: shipwright.io/v1beta1
kind: BuildRun
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Succeeded
      status: 'False'
      reason: Failed
