apiVersion: kappctrl.k14s.io/v1alpha1
kind: App
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  paused: true
status:
  observedGeneration: 1
  conditions:
    - type: ReconcileSucceeded
      status: 'True'
