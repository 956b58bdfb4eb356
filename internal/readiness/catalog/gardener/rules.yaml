# Gardener: https://github.com/gardener/gardener
#
# A Shoot is ready when its last operation has succeeded and its health checks pass. A successful operation sets the
# checks to Progressing until they have run again. Limit: with spec.maintenance.confineSpecUpdateRollout, a change of
# spec makes no new generation, and is not waited for.
group: core.gardener.cloud
kinds: [Shoot]
source:
  repository: github.com/gardener/gardener
  commit: b312835d1784
  function: >-
    pkg/gardenlet/controller/shoot/shoot/reconciler.go patchShootStatusOperationSuccess, patchShootStatusOperationError
workloads: none
states:
  # Gardener has stopped trying, until the spec changes or a retry is requested.
  - state: failing
    when: status.lastOperation.state == 'Failed'
    message: status.lastOperation.description
  # State Error is no failure: a step that times out is tried again, and the next attempt often succeeds.
  - state: progressing
    when: status.lastOperation.state != 'Succeeded'
    message: >-
      'its ' + status.lastOperation.type + ' operation is in state ' + status.lastOperation.state + ': ' +
      status.lastOperation.description
  - state: progressing
    when: status.lastOperation.type == 'Migrate'
    message: "'its control plane waits to be restored on another seed'"
  - state: suspended
    when: spec.hibernation.enabled == true && status.hibernated == true
    message: "'it is hibernated'"
  # Nodes and system components can be unhealthy for minutes after an operation, so that is no failure.
  - state: progressing
    when: status.conditions.exists(c, c.status != 'True')
    message: >-
      status.conditions.filter(c, c.status != 'True')
      .map(c, c.type + ' is ' + c.status + ': ' + c.?message.orValue('')).join('; ')
  - state: ready
    when: status.lastOperation.state == 'Succeeded' && condition('APIServerAvailable').status == 'True'
