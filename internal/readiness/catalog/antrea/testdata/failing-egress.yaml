apiVersion: crd.antrea.io/v1beta1
kind: Egress
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: IPAllocated
      status: 'False'
      reason: AllocationError
      message: the pool is full
