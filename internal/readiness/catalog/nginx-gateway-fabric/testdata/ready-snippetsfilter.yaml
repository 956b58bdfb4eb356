apiVersion: gateway.nginx.org/v1alpha1
kind: SnippetsFilter
metadata:
  name: example
  namespace: default
  generation: 1
status:
  controllers:
    - conditions:
        - type: Accepted
          status: 'True'
          observedGeneration: 1
