apiVersion: camel.apache.org/v1
kind: Integration
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Error
  conditions:
    - type: Ready
      status: 'False'
      reason: Error
      message: the route is not valid
