apiVersion: apps.emqx.io/v2beta1
kind: EMQX
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: CoreNodesProgressing
      status: 'True'
    - type: Initialized
      status: 'True'
