apiVersion: gateway.envoyproxy.io/v1alpha1
kind: Backend
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Invalid
      status: 'False'
      reason: Accepted
      observedGeneration: 1
