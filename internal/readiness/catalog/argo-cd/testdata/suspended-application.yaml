apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
status:
  health:
    status: Suspended
  sync:
    status: Synced
