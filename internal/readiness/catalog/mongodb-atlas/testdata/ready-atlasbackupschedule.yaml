apiVersion: atlas.mongodb.com/v1
kind: AtlasBackupSchedule
metadata:
  name: example
  namespace: default
  generation: 1
