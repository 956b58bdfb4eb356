apiVersion: coralogix.com/v1beta1
kind: Alert
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: RemoteSynced
      status: 'True'
      reason: RemoteSyncedSuccessfully
      observedGeneration: 1
