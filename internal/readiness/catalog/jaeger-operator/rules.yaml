# Jaeger Operator: https://github.com/jaegertracing/jaeger-operator
#
# A Jaeger says Running once its objects are written, and does not take that back for a pod, so its workloads
# decide.
group: jaegertracing.io
kinds: [Jaeger]
source:
  repository: github.com/jaegertracing/jaeger-operator
  commit: 87d8ae049d91
  function: pkg/controller/jaeger/jaeger_controller.go Reconcile
workloads: owned
states:
  - state: ready
    when: status.phase == 'Running'
  # Any error of one pass sets this phase. The cause is only in the operator's log.
  - state: failing
    when: status.phase == 'Failed'
    longWindow: true
