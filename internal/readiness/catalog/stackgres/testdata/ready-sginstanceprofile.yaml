apiVersion: stackgres.io/v1
kind: SGInstanceProfile
metadata:
  name: example
  namespace: default
  generation: 1
