apiVersion: linkerd.io/v1alpha2
kind: ServiceProfile
metadata:
  name: example
  namespace: default
  generation: 1
