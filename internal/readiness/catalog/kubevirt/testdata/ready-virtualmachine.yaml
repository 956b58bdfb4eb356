apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata:
  name: example
  namespace: default
  generation: 2
status:
  observedGeneration: 1
  desiredGeneration: 2
  printableStatus: Running
  ready: true
  conditions:
    - type: RestartRequired
      status: 'True'
