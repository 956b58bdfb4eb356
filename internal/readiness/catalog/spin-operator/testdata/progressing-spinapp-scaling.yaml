apiVersion: core.spinkube.dev/v1alpha1
kind: SpinApp
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 4
status:
  readyReplicas: 3
  conditions:
    - type: Available
      status: 'True'
      reason: MinimumReplicasAvailable
    - type: Progressing
      status: 'True'
      reason: NewReplicaSetAvailable
