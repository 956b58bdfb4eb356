apiVersion: chaos-mesh.org/v1alpha1
kind: NetworkChaos
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Paused
      status: 'True'
