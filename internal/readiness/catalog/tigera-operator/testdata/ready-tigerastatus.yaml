apiVersion: operator.tigera.io/v1
kind: TigeraStatus
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Available
      status: 'True'
    - type: Progressing
      status: 'False'
    - type: Degraded
      status: 'False'
