apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    argocd.argoproj.io/refresh: normal
status:
  health:
    status: Healthy
  sync:
    status: Synced
