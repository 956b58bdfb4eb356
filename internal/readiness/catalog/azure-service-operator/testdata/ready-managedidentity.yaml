apiVersion: managedidentity.azure.com/v1api20220101
kind: UserAssignedIdentity
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: Succeeded
      observedGeneration: 1
