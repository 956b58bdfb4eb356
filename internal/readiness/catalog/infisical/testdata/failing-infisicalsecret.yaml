apiVersion: secrets.infisical.com/v1alpha1
kind: InfisicalSecret
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: secrets.infisical.com/ReadyToSyncSecrets
      status: 'False'
      reason: Error
      message: the login was refused
