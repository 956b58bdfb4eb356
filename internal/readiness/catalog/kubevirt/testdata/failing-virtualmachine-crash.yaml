apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata:
  name: example
  namespace: default
  generation: 1
status:
  printableStatus: CrashLoopBackOff
