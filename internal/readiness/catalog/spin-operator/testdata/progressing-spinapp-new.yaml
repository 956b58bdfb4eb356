apiVersion: core.spinkube.dev/v1alpha1
kind: SpinApp
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 2
