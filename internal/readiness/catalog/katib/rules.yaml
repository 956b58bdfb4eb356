# Kubeflow Katib: https://github.com/kubeflow/katib
#
# An Experiment is ready when its search has ended in success. A restart removes both final conditions.
group: kubeflow.org
kinds: [Experiment]
source:
  repository: github.com/kubeflow/katib
  commit: 33c8ff4e5d18
  function: pkg/apis/controller/experiments/v1beta1/util.go MarkExperimentStatusSucceeded, MarkExperimentStatusFailed
workloads: none
states:
  - state: failed
    when: condition('Failed').status == 'True'
  - state: ready
    when: condition('Succeeded').status == 'True'
