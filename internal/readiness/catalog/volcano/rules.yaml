# Volcano: https://github.com/volcano-sh/volcano
#
# A job is ready when it has completed. An aborted one can be resumed.
group: batch.volcano.sh
kinds: [Job]
source:
  repository: github.com/volcano-sh/volcano
  commit: ed72c7c815a9
  function: pkg/controllers/job/state
workloads: none
states:
  - state: failed
    when: status.state.phase in ['Failed', 'Terminated']
  - state: suspended
    when: status.state.phase == 'Aborted'
  - state: ready
    when: status.state.phase == 'Completed'
---
group: scheduling.volcano.sh
kinds: [Queue]
source:
  repository: github.com/volcano-sh/volcano
  commit: ed72c7c815a9
  function: pkg/controllers/queue/state
workloads: none
states:
  - state: suspended
    when: status.state == 'Closed'
  - state: ready
    when: status.state == 'Open'
