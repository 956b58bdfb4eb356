apiVersion: tempo.grafana.com/v1alpha1
kind: TempoStack
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Pending
      status: 'True'
      reason: PendingComponents
    - type: Ready
      status: 'False'
