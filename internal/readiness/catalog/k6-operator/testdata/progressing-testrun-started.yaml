apiVersion: k6.io/v1alpha1
kind: TestRun
metadata:
  name: example
  namespace: default
  generation: 1
status:
  stage: started
