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
        namespace: default
        sectionName: http
      conditions:
        - type: Accepted
          status: 'True'
          observedGeneration: 1
        - type: ResolvedRefs
          status: 'True'
          observedGeneration: 1
