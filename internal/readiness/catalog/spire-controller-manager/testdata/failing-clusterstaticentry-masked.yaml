apiVersion: spire.spiffe.io/v1alpha1
kind: ClusterStaticEntry
metadata:
  name: example
  generation: 1
status:
  rendered: true
  masked: true
  set: false
