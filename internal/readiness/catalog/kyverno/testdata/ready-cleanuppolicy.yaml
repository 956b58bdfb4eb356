apiVersion: kyverno.io/v2
kind: CleanupPolicy
metadata:
  name: example
  namespace: default
  generation: 1
