apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: ready
  conditions:
    - type: HeadPodReady
      status: 'False'
      reason: HeadPodNotFound
