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
  listeners:
    - name: http
      conditions:
        - type: Accepted
          status: 'True'
          observedGeneration: 1
        - type: Programmed
          status: 'True'
          observedGeneration: 1
        - type: ResolvedRefs
          status: 'True'
          observedGeneration: 1
        - type: Conflicted
          status: 'False'
          observedGeneration: 1
