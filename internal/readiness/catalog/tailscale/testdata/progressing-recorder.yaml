apiVersion: tailscale.com/v1alpha1
kind: Recorder
metadata:
  name: example
  generation: 1
