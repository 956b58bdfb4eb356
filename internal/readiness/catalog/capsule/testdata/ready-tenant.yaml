apiVersion: capsule.clastix.io/v1beta2
kind: Tenant
metadata:
  name: example
  generation: 1
status:
  state: Active
  conditions:
    - type: Ready
      status: 'True'
    - type: Cordoned
      status: 'False'
