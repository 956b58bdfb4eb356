apiVersion: tailscale.com/v1alpha1
kind: ProxyClass
metadata:
  name: example
  generation: 1
