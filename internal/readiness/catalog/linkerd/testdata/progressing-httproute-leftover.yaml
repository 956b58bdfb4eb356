apiVersion: policy.linkerd.io/v1beta3
kind: HTTPRoute
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  parentRefs:
    - kind: Server
      name: web
status:
  parents:
    - parentRef:
        kind: Server
        name: old
      conditions:
        - type: Accepted
          status: 'False'
          reason: NoMatchingParent
