apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Pending
  conditions:
    - type: Reconciled
      status: 'True'
      reason: Success
