apiVersion: jetstream.nats.io/v1beta2
kind: Stream
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: Unknown
      reason: Reconciling
