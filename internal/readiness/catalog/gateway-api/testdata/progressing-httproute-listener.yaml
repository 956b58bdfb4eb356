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
          status: 'False'
          reason: NoReadyListeners
          observedGeneration: 1
