apiVersion: actions.summerwind.dev/v1alpha1
kind: RunnerDeployment
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 2
status:
  desiredReplicas: 2
  readyReplicas: 0
  updatedReplicas: 2
