apiVersion: cilium.io/v2
kind: CiliumBGPClusterConfig
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: cilium.io/MissingPeerConfigs
      status: 'True'
      observedGeneration: 1
      message: a peer config is missing
