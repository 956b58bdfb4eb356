apiVersion: coralogix.com/v1beta1
kind: Alert
metadata:
  name: example
  namespace: default
  generation: 2
status:
  conditions:
    - type: RemoteSynced
      status: 'True'
      reason: RemoteSyncedSuccessfully
      observedGeneration: 1
