apiVersion: atlas.mongodb.com/v1
kind: AtlasDeployment
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
    - type: DeploymentReady
      status: 'False'
      reason: DeploymentCreating
