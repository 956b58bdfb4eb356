apiVersion: pulumi.com/v1
kind: Program
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  artifact:
    revision: '1'
