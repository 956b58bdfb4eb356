apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Programmed
      status: 'False'
      reason: Pending
      observedGeneration: 1
