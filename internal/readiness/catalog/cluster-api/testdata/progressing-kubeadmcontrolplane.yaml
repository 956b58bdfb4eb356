apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
status:
  replicas: 4
  readyReplicas: 3
  updatedReplicas: 1
  conditions:
    - type: Available
      status: 'True'
