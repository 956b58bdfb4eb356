apiVersion: tailscale.com/v1alpha1
kind: ProxyClass
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: ProxyClassReady
      status: 'True'
      observedGeneration: 1
