# Kanister: https://github.com/kanisterio/kanister
#
# An ActionSet runs once.
group: cr.kanister.io
kinds: [ActionSet]
source:
  repository: github.com/kanisterio/kanister
  commit: 534f1523115c
  function: pkg/controller/controller.go (sets status.state)
workloads: none
states:
  - state: ready
    when: status.state == 'complete'
  - state: failed
    when: status.state == 'failed'
    message: status.error.message
