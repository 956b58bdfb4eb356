apiVersion: fleet.cattle.io/v1alpha1
kind: GitRepo
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  paused: true
