apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Accepted
      status: 'False'
      reason: ListenersNotValid
      observedGeneration: 1
    - type: Programmed
      status: 'False'
      reason: Invalid
      observedGeneration: 1
  listeners:
    - name: https
      conditions:
        - type: Accepted
          status: 'False'
          reason: Invalid
          observedGeneration: 1
        - type: ResolvedRefs
          status: 'False'
          reason: InvalidCertificateRef
          message: no Secret shop-tls
          observedGeneration: 1
