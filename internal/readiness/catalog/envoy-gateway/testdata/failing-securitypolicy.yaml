apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  ancestors:
    - ancestorRef:
        name: edge
      conditions:
        - type: Accepted
          status: 'False'
          reason: Invalid
          message: no Secret users
          observedGeneration: 1
