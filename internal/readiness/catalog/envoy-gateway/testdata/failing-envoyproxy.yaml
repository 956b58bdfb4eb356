apiVersion: gateway.envoyproxy.io/v1alpha1
kind: EnvoyProxy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  ancestors:
    - conditions:
        - type: Accepted
          status: 'False'
          reason: InvalidParameters
          message: the bootstrap is not valid
          observedGeneration: 1
