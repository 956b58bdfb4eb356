apiVersion: apps.emqx.io/v2beta1
kind: EMQX
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: Available
      status: 'True'
    - type: CoreNodesReady
      status: 'True'
    - type: CoreNodesProgressing
      status: 'True'
