apiVersion: atlas.mongodb.com/v1
kind: AtlasDatabaseUser
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
    - type: DatabaseUserReady
      status: 'False'
      reason: DatabaseUserConnectionSecretsNotCreated
