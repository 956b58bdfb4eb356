apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  parentRefs:
    - name: edge
      sectionName: web
status:
  parents:
    - parentRef:
        name: edge
        sectionName: web
      conditions:
        - type: Accepted
          status: 'False'
          reason: NoMatchingParent
          observedGeneration: 1
