apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Available
      status: 'False'
      reason: StatefulSetNotFound
      observedGeneration: 1
    - type: Reconciled
      status: 'True'
      observedGeneration: 1
