apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
status:
  sync:
    status: OutOfSync
  conditions:
    - type: SyncError
      message: the last attempt failed
