apiVersion: coralogix.com/v1beta1
kind: Alert
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: RemoteSynced
      status: 'False'
      reason: RemoteCreationFailed
      message: permission denied
      observedGeneration: 1
