apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Failed
  conditions:
    - type: Reconciled
      status: 'False'
      reason: ErrorOccurred
      message: illegal SSO configuration
