apiVersion: flagger.app/v1beta1
kind: Canary
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Succeeded
