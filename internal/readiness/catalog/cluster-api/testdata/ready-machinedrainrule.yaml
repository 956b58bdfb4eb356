apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDrainRule
metadata:
  name: example
  namespace: default
  generation: 1
