apiVersion: vault.banzaicloud.com/v1alpha1
kind: Vault
metadata:
  name: example
  namespace: default
  generation: 1
status:
  leader: ''
  conditions:
    - type: Healthy
      status: 'False'
      error: connection refused
