apiVersion: planetscale.com/v2
kind: VitessCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  cells:
    a:
      gatewayAvailable: Unknown
