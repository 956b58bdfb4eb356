apiVersion: db.atlasgo.io/v1alpha1
kind: AtlasSchema
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: GettingDevDB
