apiVersion: cilium.io/v2
kind: CiliumBGPPeerConfig
metadata:
  name: example
  generation: 1
spec:
  authSecretRef: bgp
status:
  conditions:
    - type: cilium.io/MissingAuthSecret
      status: 'False'
      observedGeneration: 1
