apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: RemediationAllowed
      status: 'True'
