apiVersion: capsule.clastix.io/v1beta2
kind: Tenant
metadata:
  name: example
  generation: 1
