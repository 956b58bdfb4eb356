apiVersion: camel.apache.org/v1
kind: Integration
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Building Kit
