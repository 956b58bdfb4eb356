apiVersion: tailscale.com/v1alpha1
kind: Connector
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: ConnectorReady
      status: 'True'
      reason: ConnectorCreated
      observedGeneration: 1
