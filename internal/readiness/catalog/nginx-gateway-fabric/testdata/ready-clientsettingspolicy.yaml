apiVersion: gateway.nginx.org/v1alpha1
kind: ClientSettingsPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  ancestors:
    - ancestorRef:
        name: edge
      conditions:
        - type: Accepted
          status: 'True'
          observedGeneration: 1
