apiVersion: crd.projectcalico.org/v1
kind: IPPool
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Allocatable
      status: 'False'
      reason: CIDROverlap
