apiVersion: crd.projectcalico.org/v1
kind: IPPool
metadata:
  name: example
  generation: 1
