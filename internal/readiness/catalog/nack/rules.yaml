# NATS JetStream controller: https://github.com/nats-io/nack
#
# These are ready when they exist in JetStream.
group: jetstream.nats.io
kinds: [Stream, Consumer, KeyValue, ObjectStore]
source:
  repository: github.com/nats-io/nack
  commit: f6dad096d5d4
  function: >-
    internal/controller/stream_controller.go createOrUpdate; controllers/jetstream/stream.go setStreamOK, setStreamErrored
workloads: none
observedGeneration: onSuccess
states:
  - state: ready
    when: condition('Ready').status == 'True'
  # The servers, or a consumer's stream, may not be up yet.
  - state: failing
    when: condition('Ready').reason == 'Errored'
    longWindow: true
---
# An Account holds connection settings. The older controller, which is the default, writes no status for it.
group: jetstream.nats.io
kinds: [Account]
source:
  repository: github.com/nats-io/nack
  commit: f6dad096d5d4
  function: internal/controller/account_controller.go Reconcile
workloads: none
states:
  - state: ready
