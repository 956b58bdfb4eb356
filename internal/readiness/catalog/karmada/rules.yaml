# Karmada: https://github.com/karmada-io/karmada
#
# Policies have no status. What they propagate has a binding, which has one.
group: policy.karmada.io
kinds: ["*PropagationPolicy", "*OverridePolicy", ClusterTaintPolicy]
source:
  repository: github.com/karmada-io/karmada
  commit: f8fdd02df376
  function: pkg/apis/policy/v1alpha1/propagation_types.go PropagationPolicy
workloads: none
states:
  - state: ready
---
# A copy is Unhealthy during an ordinary rollout too, and Unknown if Karmada cannot judge its kind.
group: work.karmada.io
kinds: [ResourceBinding, ClusterResourceBinding]
source:
  repository: github.com/karmada-io/karmada
  commit: f8fdd02df376
  function: pkg/util/helper/workstatus.go AggregateResourceBindingWorkStatus
workloads: none
stale:
  - when: condition('Scheduled').status == 'True' && status.schedulerObservedGeneration < metadata.generation
    message: "'the scheduler has not seen this generation yet'"
states:
  - state: failing
    when: condition('Scheduled').reason in ['NoClusterFit', 'SchedulerError', 'QuotaExceeded']
    longWindow: true
  - state: failing
    when: status.aggregatedStatus.exists(s, s.appliedMessage != '' && !s.?applied.orValue(false))
    message: >-
      status.aggregatedStatus.filter(s, has(s.appliedMessage)).map(s, s.clusterName + ': ' + s.appliedMessage).join('; ')
    longWindow: true
  - state: ready
    when: >-
      condition('FullyApplied').status == 'True' &&
      status.aggregatedStatus.all(s, s.applied == true && s.?health.orValue('') != 'Unhealthy')
    message: "'it has been applied in every cluster'"
  - state: progressing
    when: condition('FullyApplied').status == 'True'
    message: "'it is not yet healthy in every cluster'"
