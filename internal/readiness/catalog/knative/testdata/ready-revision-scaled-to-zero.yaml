apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: Active
      status: 'False'
      reason: NoTraffic
