apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: ready
  readyWorkerReplicas: 1
  desiredWorkerReplicas: 2
  conditions:
    - type: HeadPodReady
      status: 'True'
