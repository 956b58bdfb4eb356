apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: example
  namespace: default
  generation: 1
