apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  instances:
    - name: ''
status:
  observedGeneration: 1
  instances:
    - name: '00'
      replicas: 1
      readyReplicas: 1
      updatedReplicas: 1
