apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: example
  namespace: default
  generation: 1
status:
  expectedMachines: 2
  conditions:
    - type: RemediationAllowed
      status: 'True'
