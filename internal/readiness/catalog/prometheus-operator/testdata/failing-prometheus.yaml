apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Available
      status: 'True'
      observedGeneration: 1
    - type: Reconciled
      status: 'False'
      reason: ReconciliationFailed
      message: the secret was not found
      observedGeneration: 1
