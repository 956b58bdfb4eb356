apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
status:
  health:
    status: Healthy
  sync:
    status: Synced
    revision: c3
  operationState:
    phase: Failed
    syncResult:
      revision: b2
