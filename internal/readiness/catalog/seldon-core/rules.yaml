# Seldon Core 1: https://github.com/SeldonIO/seldon-core
#
# A SeldonDeployment is Available when its workloads are. It records no generation.
group: machinelearning.seldon.io
kinds: [SeldonDeployment]
source:
  repository: github.com/SeldonIO/seldon-core
  commit: 5e8a1698726e
  function: operator/controllers/seldondeployment_controller.go Reconcile
workloads: owned
states:
  - state: ready
    when: status.state == 'Available'
  # Any error of one pass sets this state.
  - state: failing
    when: status.state == 'Failed'
    message: status.description
    longWindow: true
