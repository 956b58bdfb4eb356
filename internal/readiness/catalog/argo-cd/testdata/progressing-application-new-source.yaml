apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  source:
    targetRevision: v2
status:
  health:
    status: Healthy
  sync:
    status: Synced
    comparedTo:
      source:
        targetRevision: v1
