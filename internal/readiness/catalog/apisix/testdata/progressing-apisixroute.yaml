apiVersion: apisix.apache.org/v2
kind: ApisixRoute
metadata:
  name: example
  namespace: default
  generation: 1
