apiVersion: operator.tigera.io/v1
kind: TigeraStatus
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Progressing
      status: 'True'
