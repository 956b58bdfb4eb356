# Flagger: https://github.com/fluxcd/flagger
#
# A Canary is ready when its primary has been made or promoted, and it owns that workload. Flagger notices a
# change of the target only at its next interval, and until then the Canary keeps its last phase.
group: flagger.app
kinds: [Canary]
source:
  repository: github.com/fluxcd/flagger
  commit: 15bd6ad555e6
  function: pkg/canary/status.go MakeStatusConditions, setStatusPhase
workloads: owned
states:
  - state: suspended
    when: spec.suspend == true
    message: "'spec.suspend is true'"
  - state: failing
    when: status.phase == 'Failed'
    message: condition('Promoted').message
    longWindow: true
  - state: ready
    when: status.phase in ['Initialized', 'Succeeded']
  - state: progressing
    message: "'it is ' + status.phase + ': ' + condition('Promoted').message"
---
# The CRDs declare a status, which Flagger does not write.
group: flagger.app
kinds: [MetricTemplate, AlertProvider]
source:
  repository: github.com/fluxcd/flagger
  commit: 15bd6ad555e6
  function: pkg/controller/scheduler.go
workloads: none
states:
  - state: ready
