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
      status: 'True'
      observedGeneration: 1
      message: the Secret is missing
