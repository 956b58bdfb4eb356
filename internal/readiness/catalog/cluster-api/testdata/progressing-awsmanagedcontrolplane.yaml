apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata:
  name: example
  namespace: default
  generation: 1
status:
  ready: true
  conditions:
    - type: Ready
      status: 'True'
    - type: EKSControlPlaneUpdating
      status: 'True'
