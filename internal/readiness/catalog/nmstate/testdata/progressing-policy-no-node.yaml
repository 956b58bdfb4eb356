apiVersion: nmstate.io/v1
kind: NodeNetworkConfigurationPolicy
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Available
      status: 'False'
      reason: NoMatchingNode
    - type: Degraded
      status: 'False'
      reason: NoMatchingNode
