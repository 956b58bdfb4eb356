apiVersion: apps.kubeblocks.io/v1
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ProvisioningStarted
      status: 'False'
      reason: PreCheckFailed
      message: its definition was not found
