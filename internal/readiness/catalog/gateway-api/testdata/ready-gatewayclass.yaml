apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Accepted
      status: 'True'
      observedGeneration: 1
    - type: SupportedVersion
      status: 'False'
      reason: UnsupportedVersion
      observedGeneration: 1
