# NVIDIA GPU Operator: https://github.com/NVIDIA/gpu-operator
#
# Error is True during an ordinary rollout too. Its DaemonSets are not read, since the validator's pods can crash
# for minutes while a driver is being built.
group: nvidia.com
kinds: [ClusterPolicy, NVIDIADriver]
source:
  repository: github.com/NVIDIA/gpu-operator
  commit: a22dbf671f2e
  function: controllers/clusterpolicy_controller.go Reconcile; controllers/nvidiadriver_controller.go Reconcile
workloads: none
states:
  - state: failing
    when: status.state == 'ignored'
    message: "'the operator ignores it, since there is another ClusterPolicy'"
  - state: progressing
    when: condition('Error').status == 'True' && condition('Error').reason in ['OperandNotReady', 'DriverNotReady']
  - state: failing
    when: condition('Error').status == 'True'
    longWindow: true
  - state: ready
    when: status.state == 'ready'
    warning: >-
      condition('Ready').?reason.orValue('') in ['NoGPUNodes', 'NFDLabelsMissing'] ?
      'the operator has found no node with a GPU, so it has installed no driver' : ''
