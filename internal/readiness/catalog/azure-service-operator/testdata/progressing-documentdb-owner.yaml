apiVersion: documentdb.azure.com/v1api20220101
kind: DatabaseAccount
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
