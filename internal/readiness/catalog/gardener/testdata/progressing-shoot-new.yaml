apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata:
  name: example
  namespace: default
  generation: 1
