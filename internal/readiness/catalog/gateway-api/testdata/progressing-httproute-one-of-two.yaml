apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  parentRefs:
    - name: edge
    - name: edge
      namespace: infra
status:
  parents:
    - parentRef:
        name: edge
      conditions:
        - type: Accepted
          status: 'True'
          observedGeneration: 1
