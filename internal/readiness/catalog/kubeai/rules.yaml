# KubeAI: https://github.com/substratusai/kubeai
#
# A Model has only counts. One that is scaled to zero is ready, and starts at its first request.
group: kubeai.org
kinds: [Model]
source:
  repository: github.com/substratusai/kubeai
  commit: 2f32ef498da6
  function: internal/modelcontroller/model_controller.go Reconcile
workloads: owned
states:
  - state: ready
    when: >-
      status.replicas.ready == status.replicas.all &&
      status.replicas.ready >= spec.?replicas.orValue(0) &&
      status.replicas.ready >= spec.?minReplicas.orValue(0)
  - state: progressing
    when: has(status.replicas)
    message: "string(status.replicas.ready) + ' of ' + string(spec.replicas) + ' pods are ready'"
