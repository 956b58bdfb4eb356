apiVersion: serving.kserve.io/v1alpha1
kind: ServingRuntime
metadata:
  name: example
  namespace: default
  generation: 1
