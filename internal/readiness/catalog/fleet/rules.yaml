# Rancher Fleet: https://github.com/rancher/fleet
#
# Ready only sums up the deployments that exist, so it is True before there are any.
group: fleet.cattle.io
kinds: [GitRepo, HelmOp, Bundle]
source:
  repository: github.com/rancher/fleet
  commit: 3b2c622ce176
  function: internal/cmd/controller/summary/summary.go SetReadyConditions; internal/cmd/controller/gitops/reconciler/status_controller.go Reconcile
workloads: none
states:
  - state: suspended
    when: spec.paused == true
    message: "'spec.paused is true'"
  - state: failing
    when: condition('Stalled').status == 'True' || condition('Accepted').status == 'False'
  # The bundle that brings a CRD, or one named in dependsOn, may still be on its way.
  - state: failing
    when: status.summary.errApplied > 0 && !condition('Ready').message.contains('dependent bundle')
    message: condition('Ready').message
    longWindow: true
  - state: progressing
    when: kind == 'GitRepo' && status.?gitJobStatus.orValue('') != 'Current'
    message: "'it has not finished reading the repository'"
  - state: ready
    when: condition('Ready').status == 'True' && status.summary.desiredReady > 0 && status.summary.ready >= status.summary.desiredReady
  - state: progressing
    when: condition('Ready').status == 'True'
    message: "'it has not been deployed to any cluster yet'"
