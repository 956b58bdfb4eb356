apiVersion: machinelearning.seldon.io/v1
kind: SeldonDeployment
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: Creating
