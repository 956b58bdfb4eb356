apiVersion: kappctrl.k14s.io/v1alpha1
kind: App
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: ReconcileSucceeded
      status: 'True'
