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
    revision: 1.2.0
    comparedTo:
      source:
        helm:
          values: good
  operationState:
    phase: Failed
    syncResult:
      revision: 1.2.0
      source:
        helm:
          values: bad
