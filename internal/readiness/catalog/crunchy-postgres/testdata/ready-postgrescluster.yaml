apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  instances:
    - name: main
      replicas: 2
status:
  observedGeneration: 1
  instances:
    - name: main
      replicas: 2
      readyReplicas: 2
      updatedReplicas: 2
