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
      gatewayAvailable: 'True'
  keyspaces:
    shop:
      desiredTablets: 2
      readyTablets: 2
      updatedTablets: 2
