# Actions Runner Controller: https://github.com/actions/actions-runner-controller
#
# Runners come and go with the jobs, so their counts say nothing of readiness.
group: actions.github.com
kinds: [AutoscalingRunnerSet]
source:
  repository: github.com/actions/actions-runner-controller
  commit: 2ee6b3b8e8d2
  function: controllers/actions.github.com/autoscalingrunnerset_controller.go Reconcile, updateStatus
workloads: none
states:
  - state: failing
    when: status.phase == 'Outdated'
    message: "'GitHub no longer accepts the version of its runner image'"
  - state: ready
    when: status.phase == 'Running'
  # Older releases have no phase, and no status at all while there are no runners.
  - state: ready
    when: "!object.?status.?phase.hasValue() && 'runner-scale-set-id' in metadata.annotations"
    message: "'it has been registered with GitHub'"
  - state: progressing
    message: "'its listener has not started yet'"
---
group: actions.summerwind.dev
kinds: [RunnerDeployment, RunnerSet]
source:
  repository: github.com/actions/actions-runner-controller
  commit: 2ee6b3b8e8d2
  function: controllers/actions.summerwind.net/runnerdeployment_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: >-
      status.desiredReplicas == object.?spec.?replicas.orValue(status.desiredReplicas) &&
      status.readyReplicas >= status.desiredReplicas && status.updatedReplicas >= status.desiredReplicas
    message: "'its runners are updated and ready'"
  - state: progressing
    message: >-
      string(status.readyReplicas) + ' runners are ready and ' + string(status.updatedReplicas) + ' updated, of ' +
      string(object.?spec.?replicas.orValue(status.desiredReplicas))
---
# The schema has an observedGeneration, which is never set.
group: actions.summerwind.dev
kinds: [HorizontalRunnerAutoscaler]
source:
  repository: github.com/actions/actions-runner-controller
  commit: 2ee6b3b8e8d2
  function: controllers/actions.summerwind.net/horizontalrunnerautoscaler_controller.go reconcile
workloads: none
states:
  - state: ready
    when: status.desiredReplicas >= 0
    message: "'it asks for ' + string(status.desiredReplicas) + ' runners'"
