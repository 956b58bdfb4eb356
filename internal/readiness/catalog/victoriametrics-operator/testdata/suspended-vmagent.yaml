apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  paused: true
status:
  updateStatus: paused
