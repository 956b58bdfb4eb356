# Chaos Mesh: https://github.com/chaos-mesh/chaos-mesh
#
# An experiment is ready when its fault is in every target, or has been taken out again at its end.
# AllRecovered is also True before anything has been injected.
group: chaos-mesh.org
kinds:
  - AWSChaos
  - AzureChaos
  - BlockChaos
  - DNSChaos
  - GCPChaos
  - HTTPChaos
  - IOChaos
  - JVMChaos
  - KernelChaos
  - NetworkChaos
  - PhysicalMachineChaos
  - PodChaos
  - StressChaos
  - TimeChaos
source:
  repository: github.com/chaos-mesh/chaos-mesh
  commit: 608b61e7c1b1
  function: controllers/common/condition/controller.go diffConditions
workloads: none
states:
  - state: suspended
    when: condition('Paused').status == 'True'
  - state: ready
    when: condition('AllInjected').status == 'True'
  - state: ready
    when: >-
      condition('AllRecovered').status == 'True' && status.experiment.desiredPhase == 'Stop' &&
      status.experiment.containerRecords.all(r, r.injectedCount > 0)
    message: "'it has ended, and every target has recovered'"
---
# A Schedule has nothing to report before its first run.
group: chaos-mesh.org
kinds: [Schedule]
source:
  repository: github.com/chaos-mesh/chaos-mesh
  commit: 608b61e7c1b1
  function: controllers/schedule/cron/controller.go Reconcile
workloads: none
states:
  - state: ready
