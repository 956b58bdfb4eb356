apiVersion: nmstate.io/v1
kind: NodeNetworkConfigurationPolicy
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Available
      status: Unknown
      reason: ConfigurationProgressing
    - type: Progressing
      status: 'True'
      reason: ConfigurationProgressing
