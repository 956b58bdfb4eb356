apiVersion: cilium.io/v2
kind: CiliumBGPClusterConfig
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: cilium.io/NoMatchingNode
      status: 'False'
      observedGeneration: 1
