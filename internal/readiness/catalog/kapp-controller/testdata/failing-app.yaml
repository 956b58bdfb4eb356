apiVersion: kappctrl.k14s.io/v1alpha1
kind: App
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  usefulErrorMessage: the image was not found
  conditions:
    - type: ReconcileFailed
      status: 'True'
