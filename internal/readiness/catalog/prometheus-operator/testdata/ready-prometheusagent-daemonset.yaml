apiVersion: monitoring.coreos.com/v1alpha1
kind: PrometheusAgent
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  mode: DaemonSet
status:
  conditions:
    - type: Available
      status: 'False'
      reason: StatefulSetNotFound
      observedGeneration: 1
    - type: Reconciled
      status: 'True'
      observedGeneration: 1
