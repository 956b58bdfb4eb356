apiVersion: kubeovn.io/v1
kind: Vpc
metadata:
  name: example
  generation: 1
status:
  standby: false
