apiVersion: atlas.mongodb.com/v1
kind: AtlasDeployment
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
    - type: DeploymentReady
      status: 'True'
