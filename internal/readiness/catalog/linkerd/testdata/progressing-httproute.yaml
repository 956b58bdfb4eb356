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
