apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Accepted
      status: 'True'
      observedGeneration: 1
    - type: Programmed
      status: 'False'
      reason: AddressNotAssigned
      message: failed to assign one
      observedGeneration: 1
