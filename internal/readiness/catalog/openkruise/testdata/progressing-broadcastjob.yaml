apiVersion: apps.kruise.io/v1alpha1
kind: BroadcastJob
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: running
  desired: 3
  succeeded: 1
