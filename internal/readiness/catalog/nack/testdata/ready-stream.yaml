apiVersion: jetstream.nats.io/v1beta2
kind: Stream
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      reason: Created
