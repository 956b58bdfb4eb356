apiVersion: apps.kruise.io/v1alpha1
kind: CloneSet
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
status:
  observedGeneration: 1
  conditions:
    - type: FailedScale
      status: 'True'
      message: quota exceeded
