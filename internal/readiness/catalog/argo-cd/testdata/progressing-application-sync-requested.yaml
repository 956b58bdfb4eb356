apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
operation:
  sync: {}
status:
  health:
    status: Healthy
  sync:
    status: Synced
