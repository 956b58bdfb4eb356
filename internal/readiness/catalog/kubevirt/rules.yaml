# KubeVirt: https://github.com/kubevirt/kubevirt
#
# A VirtualMachine's observedGeneration is that of the running instance, and lags until a restart.
# ErrorUnschedulable is also what it says while a node or a volume is on its way.
group: kubevirt.io
kinds: [VirtualMachine]
source:
  repository: github.com/kubevirt/kubevirt
  commit: d923fdb815cd
  function: pkg/virt-controller/watch/vm/vm.go setPrintableStatus, syncGenerationInfo
workloads: none
observedGeneration: ignored
stale:
  - when: status.printableStatus == 'Running' && status.desiredGeneration < metadata.generation
    message: "'its controller has not seen this generation yet'"
states:
  - state: failing
    when: status.printableStatus in ['CrashLoopBackOff', 'ErrImagePull', 'ImagePullBackOff', 'DataVolumeError']
  - state: failing
    when: status.printableStatus == 'ErrorPvcNotFound' || condition('Failure').status == 'True'
    longWindow: true
  - state: suspended
    when: status.printableStatus == 'Paused'
  # It is stopped as its spec asks.
  - state: ready
    when: status.printableStatus == 'Stopped' && (spec.running == false || spec.runStrategy in ['Halted', 'Manual'])
  - state: ready
    when: status.printableStatus == 'Running' && status.ready == true
    warning: >-
      condition('RestartRequired').?status.orValue('') == 'True' ? 'a change takes effect only when it is restarted' : ''
  - state: progressing
    message: "'it is ' + status.printableStatus + ', and not ready yet'"
---
group: kubevirt.io
kinds: [VirtualMachineInstance]
source:
  repository: github.com/kubevirt/kubevirt
  commit: d923fdb815cd
  function: staging/src/kubevirt.io/api/core/v1/types.go VirtualMachineInstancePhase
workloads: none
states:
  - state: failed
    when: status.phase == 'Failed'
  - state: suspended
    when: condition('Paused').status == 'True'
  - state: ready
    when: status.phase == 'Succeeded' || status.phase == 'Running' && condition('Ready').status == 'True'
---
# Degraded is True during an ordinary update too.
group: kubevirt.io
kinds: [KubeVirt]
source:
  repository: github.com/kubevirt/kubevirt
  commit: d923fdb815cd
  function: pkg/virt-operator/util/client.go UpdateConditionsAvailable, UpdateConditionsFailedError
workloads: none
observedGeneration: onSuccess
states:
  - state: failing
    when: condition('Synchronized').status == 'False'
    longWindow: true
  - state: ready
    when: condition('Available').status == 'True' && condition('Progressing').status == 'False'
