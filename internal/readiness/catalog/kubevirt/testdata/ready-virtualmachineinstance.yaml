apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Running
  conditions:
    - type: Ready
      status: 'True'
