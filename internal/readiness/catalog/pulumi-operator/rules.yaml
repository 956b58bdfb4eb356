# Pulumi Kubernetes Operator: https://github.com/pulumi/pulumi-kubernetes-operator
#
# A Stack is ready when its last update succeeded. It says Stalled while its source has no artifact yet too.
group: pulumi.com
kinds: [Stack]
source:
  repository: github.com/pulumi/pulumi-kubernetes-operator
  commit: 475dbc6c9d34
  function: operator/internal/controller/pulumi/stack_controller.go Reconcile, markStackResult
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  - state: progressing
    when: condition('Stalled').reason == 'SourceUnavailable' && condition('Stalled').message.contains('has no artifact')
  - state: failing
    when: condition('Stalled').status == 'True' && condition('Stalled').reason in ['SpecInvalid', 'UpdateFailed']
  # Its source may be applied a moment later, and another update may hold the lock.
  - state: failing
    when: condition('Stalled').status == 'True'
    longWindow: true
  - state: failing
    when: condition('Reconciling').reason in ['RetryingAfterFailure', 'PreviewFailed']
    longWindow: true
  - state: progressing
    when: condition('Reconciling').status == 'True'
---
# A Program is ready when the operator serves it as an artifact.
group: pulumi.com
kinds: [Program]
source:
  repository: github.com/pulumi/pulumi-kubernetes-operator
  commit: 475dbc6c9d34
  function: operator/internal/controller/pulumi/program_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: has(status.artifact)
