apiVersion: helm.cattle.io/v1
kind: HelmChart
metadata:
  name: example
  namespace: default
  generation: 1
