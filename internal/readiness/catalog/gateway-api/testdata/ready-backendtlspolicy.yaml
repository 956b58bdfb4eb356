apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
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
          status: 'True'
          observedGeneration: 1
