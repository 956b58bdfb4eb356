apiVersion: apisix.apache.org/v2
kind: ApisixRoute
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Accepted
      status: 'True'
      observedGeneration: 1
