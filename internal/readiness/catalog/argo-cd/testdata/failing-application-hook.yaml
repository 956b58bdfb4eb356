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
    revision: b2
  operationState:
    phase: Failed
    message: a hook failed
    syncResult:
      revision: b2
