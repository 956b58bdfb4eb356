apiVersion: trident.netapp.io/v1
kind: TridentBackendConfig
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Bound
  lastOperationStatus: Success
