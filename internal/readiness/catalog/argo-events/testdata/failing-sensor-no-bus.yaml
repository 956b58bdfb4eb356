apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Deployed
      status: 'False'
      reason: EventBusNotFound
