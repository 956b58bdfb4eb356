apiVersion: crd.antrea.io/v1beta1
kind: Egress
metadata:
  name: example
  generation: 1
status:
  egressNode: ''
  conditions:
    - type: IPAllocated
      status: 'True'
