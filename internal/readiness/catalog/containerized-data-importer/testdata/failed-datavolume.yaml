apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Failed
