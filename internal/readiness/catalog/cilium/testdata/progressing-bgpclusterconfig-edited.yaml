apiVersion: cilium.io/v2
kind: CiliumBGPClusterConfig
metadata:
  name: example
  generation: 2
status:
  conditions:
    - type: cilium.io/NoMatchingNode
      status: 'False'
      observedGeneration: 1
