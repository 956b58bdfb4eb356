apiVersion: secrets.infisical.com/v1beta1
kind: InfisicalAuth
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: secrets.infisical.com/IsReady
      status: 'False'
      reason: Error
      message: the login was refused
      observedGeneration: 1
