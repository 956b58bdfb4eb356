apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: example
  namespace: default
  generation: 2
status:
  state: ready
  observedGeneration: 1
  readyWorkerReplicas: 2
  desiredWorkerReplicas: 2
  conditions:
    - type: HeadPodReady
      status: 'True'
