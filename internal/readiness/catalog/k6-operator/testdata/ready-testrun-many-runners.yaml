apiVersion: k6.io/v1alpha1
kind: TestRun
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  parallelism: 21
status:
  stage: finished
