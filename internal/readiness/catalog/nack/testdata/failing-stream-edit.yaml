apiVersion: jetstream.nats.io/v1beta2
kind: Stream
metadata:
  name: example
  namespace: default
  generation: 2
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'False'
      reason: Errored
      message: the subjects overlap
