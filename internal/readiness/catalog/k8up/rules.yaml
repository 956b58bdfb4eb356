# K8up: https://github.com/k8up-io/k8up
#
# These run once. Completed is True after a failure too, and Ready only means that the Job was made.
group: k8up.io
kinds: [Backup, Restore, Archive, Check, Prune]
source:
  repository: github.com/k8up-io/k8up
  commit: 80a2ae8c4124
  function: api/v1/status.go HasFailed, HasSucceeded
workloads: none
states:
  - state: failed
    when: condition('Completed').status == 'True' && condition('Completed').reason != 'Succeeded'
  - state: failing
    when: >-
      condition('PreBackupPodReady').status == 'False' &&
      condition('PreBackupPodReady').reason.endsWith('Failed')
  - state: ready
    when: condition('Completed').status == 'True'
---
# A Schedule is ready when its cron expressions are accepted.
group: k8up.io
kinds: [Schedule]
source:
  repository: github.com/k8up-io/k8up
  commit: 80a2ae8c4124
  function: operator/schedulecontroller/handler.go Handle
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  - state: failing
    when: condition('Ready').status == 'False'
---
# These are templates for the pods of a backup.
group: k8up.io
kinds: [PreBackupPod, PodConfig]
source:
  repository: github.com/k8up-io/k8up
  commit: 80a2ae8c4124
  function: api/v1/prebackuppod_types.go (no status is written)
workloads: none
states:
  - state: ready
