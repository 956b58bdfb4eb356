# Infinispan Operator: https://github.com/infinispan/infinispan-operator
#
# A cluster is ready when its pods have formed one view, and it is not being upgraded, scaled or stopped.
group: infinispan.org
kinds: [Infinispan]
source:
  repository: github.com/infinispan/infinispan-operator
  commit: 16dba6cbde7e
  function: api/v1/types_util.go EnsureClusterStability
workloads: owned
states:
  - state: suspended
    when: spec.replicas == 0 && condition('GracefulShutdown').status == 'True'
  - state: progressing
    when: >-
      condition('Upgrade').status == 'True' ||
      condition('Stopping').status == 'True' ||
      condition('GracefulShutdown').status == 'True' ||
      condition('ScalingUp').status == 'True' ||
      condition('ScalingDown').status == 'True'
  - state: ready
    when: condition('WellFormed').status == 'True'
