apiVersion: operator.tigera.io/v1
kind: Whisker
metadata:
  name: example
  generation: 1
