apiVersion: secrets.doppler.com/v1alpha1
kind: DopplerSecret
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: secrets.doppler.com/SecretSyncReady
      status: 'False'
      reason: Error
      message: the token was refused
