apiVersion: cluster.redpanda.com/v1alpha2
kind: Redpanda
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ConfigurationApplied
      status: 'False'
      reason: TerminalError
      message: the property is unknown
      observedGeneration: 1
    - type: Stable
      status: 'False'
      reason: Unstable
      observedGeneration: 1
