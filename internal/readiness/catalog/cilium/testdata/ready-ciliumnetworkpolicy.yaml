apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Valid
      status: 'True'
