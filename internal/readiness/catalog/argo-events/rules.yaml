# Argo Events: https://github.com/argoproj/argo-events
#
# Deployed means only that the StatefulSet or Deployment has been applied.
group: argoproj.io
kinds: [EventBus, EventSource, Sensor]
source:
  repository: github.com/argoproj/argo-events
  commit: 6478ece495f9
  function: pkg/reconciler/sensor/resource.go Reconcile; pkg/reconciler/eventbus/installer
workloads: owned
states:
  - state: progressing
    when: condition('Deployed').reason == 'EventBusNotReady'
  # Its EventBus may be created a moment later.
  - state: failing
    when: condition('Deployed').reason == 'EventBusNotFound'
    longWindow: true
  - state: failing
    when: >-
      condition('Deployed').status == 'False' || condition('Configured').status == 'False' ||
      condition('SourcesProvided').status == 'False' ||
      condition('DependenciesProvided').status == 'False' || condition('TriggersProvided').status == 'False'
  - state: ready
    when: condition('Deployed').status == 'True'
