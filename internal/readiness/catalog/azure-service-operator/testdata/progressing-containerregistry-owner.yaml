apiVersion: containerregistry.azure.com/v1api20220101
kind: Registry
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      severity: Warning
      reason: WaitingForOwner
