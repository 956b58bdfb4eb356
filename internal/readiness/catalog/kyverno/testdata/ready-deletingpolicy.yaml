apiVersion: policies.kyverno.io/v1
kind: DeletingPolicy
metadata:
  name: example
  generation: 1
