apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Provisioning
  conditions:
    - type: Available
      status: 'False'
      reason: NotAvailable
      observedGeneration: 1
    - type: RemoteConnectionProbe
      status: 'False'
      reason: ProbeFailed
      observedGeneration: 1
