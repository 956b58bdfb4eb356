apiVersion: policy.linkerd.io/v1beta3
kind: HTTPRoute
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  parentRefs:
    - kind: Service
      name: web
      port: 80
status:
  parents:
    - parentRef:
        kind: Service
        name: web
        namespace: default
        port: 80
      conditions:
        - type: Accepted
          status: 'True'
        - type: ResolvedRefs
          status: 'True'
