apiVersion: nmstate.io/v1
kind: NodeNetworkConfigurationPolicy
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Available
      status: 'False'
      reason: FailedToConfigure
    - type: Degraded
      status: 'True'
      reason: FailedToConfigure
      message: 1/3 nodes failed to configure
