apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ReplicaFailure
      status: 'True'
      reason: FailedCreateHeadPod
      message: the quota is exceeded
