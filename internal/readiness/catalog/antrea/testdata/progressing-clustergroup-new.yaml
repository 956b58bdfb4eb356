apiVersion: crd.antrea.io/v1beta1
kind: ClusterGroup
metadata:
  name: example
  generation: 1
