# Containerized Data Importer: https://github.com/kubevirt/containerized-data-importer
#
# An import that fails stays in progress while its pod restarts.
group: cdi.kubevirt.io
kinds: [DataVolume]
source:
  repository: github.com/kubevirt/containerized-data-importer
  commit: c07cdb6fbd18
  function: pkg/controller/datavolume/conditions.go updateRunningCondition
workloads: none
states:
  - state: failed
    when: status.phase == 'Failed'
  - state: ready
    when: status.phase == 'Succeeded'
  # Nothing happens until a machine uses the volume, and that machine may be waiting for this gate.
  - state: ready
    when: status.phase in ['WaitForFirstConsumer', 'PendingPopulation']
    warning: "'it will be filled only when something uses it'"
  - state: suspended
    when: status.phase == 'Paused'
  - state: failing
    when: condition('Running').status == 'False' && condition('Running').reason in ['Error', 'CrashLoopBackOff', 'ImagePullFailed']
    longWindow: true
