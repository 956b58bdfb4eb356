# k6 Operator: https://github.com/grafana/k6-operator
#
# A TestRun says finished whether its runners passed or failed, so their Jobs decide. They are numbered from 1, and
# the first 16 are read.
group: k6.io
kinds: [TestRun]
source:
  repository: github.com/grafana/k6-operator
  commit: e2c9571ac480
  function: internal/controller/testrun_controller.go reconcile; internal/controller/k6_finish.go FinishJobs
workloads:
  list: >-
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    .filter(i, status.stage == 'finished' && i <= spec.parallelism)
    .map(i, {
    'group': 'batch', 'kind': 'Job', 'namespace': metadata.namespace, 'name': metadata.name + '-' + string(i)
    })
states:
  - state: ready
    when: status.stage == 'finished'
  - state: failed
    when: status.stage == 'error'
