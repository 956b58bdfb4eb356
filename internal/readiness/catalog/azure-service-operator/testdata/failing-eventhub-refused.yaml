apiVersion: eventhub.azure.com/v1api20220101
kind: Namespace
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      severity: Error
      reason: BadRequest
