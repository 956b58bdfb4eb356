apiVersion: cilium.io/v2
kind: CiliumBGPPeerConfig
metadata:
  name: example
  generation: 1
spec: {}
