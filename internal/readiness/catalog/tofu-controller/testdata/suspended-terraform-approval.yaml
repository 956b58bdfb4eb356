apiVersion: infra.contrib.fluxcd.io/v1alpha2
kind: Terraform
metadata:
  name: example
  namespace: default
  generation: 1
spec: {}
status:
  plan:
    pending: plan-main-1a
  conditions:
    - type: Ready
      status: Unknown
      reason: TerraformPlannedWithChanges
      message: set approvePlan
      observedGeneration: 1
