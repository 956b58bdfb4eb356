apiVersion: longhorn.io/v1beta2
kind: Volume
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: attached
  robustness: degraded
