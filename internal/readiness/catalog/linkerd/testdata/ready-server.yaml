apiVersion: policy.linkerd.io/v1beta3
kind: Server
metadata:
  name: example
  namespace: default
  generation: 1
