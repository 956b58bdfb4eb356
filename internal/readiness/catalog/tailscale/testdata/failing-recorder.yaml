apiVersion: tailscale.com/v1alpha1
kind: Recorder
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: RecorderReady
      status: 'False'
      reason: RecorderInvalid
      observedGeneration: 1
