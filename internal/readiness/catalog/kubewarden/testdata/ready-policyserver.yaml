apiVersion: policies.kubewarden.io/v1
kind: PolicyServer
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: DeploymentReconciled
      status: 'True'
    - type: ServiceReconciled
      status: 'True'
