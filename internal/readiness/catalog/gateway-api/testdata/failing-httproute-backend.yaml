apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  parentRefs:
    - name: edge
status:
  parents:
    - parentRef:
        name: edge
      conditions:
        - type: Accepted
          status: 'True'
          observedGeneration: 1
        - type: ResolvedRefs
          status: 'False'
          reason: BackendNotFound
          message: no Service web
          observedGeneration: 1
