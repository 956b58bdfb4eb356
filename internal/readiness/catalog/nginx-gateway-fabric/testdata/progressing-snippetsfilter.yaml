apiVersion: gateway.nginx.org/v1alpha1
kind: SnippetsFilter
metadata:
  name: example
  namespace: default
  generation: 1
