apiVersion: policies.kubewarden.io/v1
kind: PolicyServer
metadata:
  name: example
  generation: 1
