# k6 Operator: https://github.com/grafana/k6-operator
#
# A TestRun says finished whether its runners passed or failed, so their Jobs decide. They are numbered from 1.
# CEL has no range, so the numbers up to 99 are made from their digits, and a larger run passes with a warning.
group: k6.io
kinds: [TestRun]
source:
  repository: github.com/grafana/k6-operator
  commit: e2c9571ac480
  function: internal/controller/testrun_controller.go reconcile; internal/controller/k6_finish.go FinishJobs
workloads:
  list: >-
    cel.bind(digits, '0123456789'.split(''), digits.map(tens, tens + digits.join(' ' + tens)).join(' ').split(' '))
    .map(text, int(text))
    .filter(i, status.stage == 'finished' && i >= 1 && i <= spec.parallelism)
    .map(i, {'group': 'batch', 'kind': 'Job', 'namespace': metadata.namespace, 'name': metadata.name + '-' + string(i)})
states:
  - state: ready
    when: status.stage == 'finished'
    warning: "spec.parallelism > 99 ? 'only its first 99 runners were checked' : ''"
  - state: failed
    when: status.stage == 'error'
    message: "'it could not be started; see the log of its initializer Job'"
