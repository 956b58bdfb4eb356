apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata:
  name: example
  namespace: default
  generation: 1
status:
  replicas: 2
  updatedReplicas: 2
  conditions:
    - type: Available
      status: 'True'
      observedGeneration: 1
    - type: Reconciled
      status: 'True'
      observedGeneration: 1
