apiVersion: tailscale.com/v1alpha1
kind: Connector
metadata:
  name: example
  generation: 1
status:
  tailnetIPs:
    - 100.64.0.9
  conditions:
    - type: ConnectorReady
      status: 'True'
      reason: ConnectorCreated
      observedGeneration: 1
