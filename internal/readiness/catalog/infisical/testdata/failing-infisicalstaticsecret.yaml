apiVersion: secrets.infisical.com/v1beta1
kind: InfisicalStaticSecret
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: secrets.infisical.com/LastReconcileStatus
      status: 'False'
      reason: Error
      message: the project was not found
