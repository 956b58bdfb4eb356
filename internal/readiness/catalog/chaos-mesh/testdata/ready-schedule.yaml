apiVersion: chaos-mesh.org/v1alpha1
kind: Schedule
metadata:
  name: example
  namespace: default
  generation: 1
