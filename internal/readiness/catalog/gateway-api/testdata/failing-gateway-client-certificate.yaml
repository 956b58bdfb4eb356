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
      status: 'True'
      observedGeneration: 1
    - type: ResolvedRefs
      status: 'False'
      reason: InvalidClientCertificateRef
      observedGeneration: 1
