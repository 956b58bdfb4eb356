apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata:
  name: example
  namespace: default
  generation: 2
status:
  desiredGeneration: 1
  printableStatus: Running
  ready: true
