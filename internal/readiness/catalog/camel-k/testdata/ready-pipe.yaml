apiVersion: camel.apache.org/v1
kind: Pipe
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Ready
  conditions:
    - type: Ready
      status: 'True'
