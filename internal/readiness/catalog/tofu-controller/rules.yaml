# Tofu Controller: https://github.com/flux-iac/tofu-controller
#
# Ready is Unknown from the start of a plan to the end of its apply, which may wait for approval.
group: infra.contrib.fluxcd.io
kinds: [Terraform]
source:
  repository: github.com/flux-iac/tofu-controller
  commit: 4cb9876f84af
  function: api/v1alpha2/terraform_types.go SetTerraformReadiness, TerraformPlannedWithChanges
workloads: none
states:
  - state: suspended
    when: spec.suspend == true
    message: "'spec.suspend is true'"
  - state: suspended
    when: >-
      condition('Ready').reason == 'TerraformPlannedWithChanges' &&
      condition('Ready').message.matches('approvePlan|plan only mode') &&
      spec.?approvePlan.orValue('') != status.?plan.?pending.orValue('none')
  - state: progressing
    when: >-
      condition('Ready').status == 'False' && (condition('Ready').reason in ['DependencyNotReady', 'RunnerQuotaExhausted'] ||
      condition('Ready').reason == 'ArtifactFailed' && condition('Ready').message.contains('not ready'))
  # Its source may be created a moment later, a lock may be released, and drift may be corrected.
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').reason in ['ArtifactFailed', 'LockHeld', 'DriftDetected']
    longWindow: true
  - state: failing
    when: condition('Ready').status == 'False'
  - state: ready
    when: condition('Ready').status == 'True'
