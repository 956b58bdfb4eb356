# Spin Operator (SpinKube): https://github.com/spinframework/spin-operator
#
# A SpinApp copies the conditions of its Deployment, and records no generation. Available stays True during a rollout.
# Limit: an executor that creates no Deployment leaves the status to another controller.
group: core.spinkube.dev
kinds: [SpinApp]
source:
  repository: github.com/spinframework/spin-operator
  commit: 943f5b1732b1
  function: >-
    internal/controller/spinapp_controller.go updateStatus
workloads: owned
states:
  - state: failing
    when: condition('Progressing').status == 'False'
  - state: progressing
    when: condition('Progressing').reason != 'NewReplicaSetAvailable'
  - state: ready
    when: condition('Available').status == 'True' && status.readyReplicas >= spec.?replicas.orValue(0)
---
# An executor has no status.
group: core.spinkube.dev
kinds: [SpinAppExecutor]
source:
  repository: github.com/spinframework/spin-operator
  commit: 943f5b1732b1
  function: >-
    api/v1alpha1/spinappexecutor_types.go SpinAppExecutorStatus (empty)
workloads: none
states:
  - state: ready
