# KubeVela: https://github.com/kubevela/kubevela
#
# An Application is running when its workflow has finished and every component is healthy. Its phase is in
# status.status, and is unhealthy while pods start too. Its workloads may be in other clusters.
group: core.oam.dev
kinds: [Application]
source:
  repository: github.com/kubevela/kubevela
  commit: 5a44b5f10c59
  function: pkg/controller/core.oam.dev/v1beta1/application/application_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: status.status == 'running'
  - state: suspended
    when: status.status == 'workflowSuspending'
  - state: failing
    when: status.status in ['workflowFailed', 'workflowTerminated']
    message: >-
      status.workflow.steps.filter(step, step.phase == 'failed').map(step, 'step ' + step.name + ': ' + step.message).join('; ')
  # A definition that it uses may be applied a moment later.
  - state: failing
    when: status.status in ['starting', 'rendering', 'generatingPolicy'] && condition('Ready').status == 'False'
    message: condition('Ready').message
    longWindow: true
