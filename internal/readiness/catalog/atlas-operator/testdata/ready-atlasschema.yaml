apiVersion: db.atlasgo.io/v1alpha1
kind: AtlasSchema
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      reason: Applied
