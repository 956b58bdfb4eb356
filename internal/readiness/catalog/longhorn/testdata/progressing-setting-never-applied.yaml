apiVersion: longhorn.io/v1beta2
kind: Setting
metadata:
  name: example
  namespace: default
  generation: 1
