apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PGAdmin
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
