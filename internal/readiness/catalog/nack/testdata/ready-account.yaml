apiVersion: jetstream.nats.io/v1beta2
kind: Account
metadata:
  name: example
  namespace: default
  generation: 1
