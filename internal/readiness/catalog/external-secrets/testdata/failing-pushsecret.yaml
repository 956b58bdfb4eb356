apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: Errored
      message: the source secret was not found
