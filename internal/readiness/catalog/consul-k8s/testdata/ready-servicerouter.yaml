apiVersion: consul.hashicorp.com/v1alpha1
kind: ServiceRouter
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Synced
      status: 'True'
