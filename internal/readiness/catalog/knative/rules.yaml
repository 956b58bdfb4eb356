# Knative: https://github.com/knative
#
# Ready sums up the other conditions. Active is False on a revision that has scaled to zero, which is healthy.
group: serving.knative.dev
kinds: [Service, Configuration, Revision]
source:
  repository: github.com/knative/serving
  commit: 98e5ef90aa70
  function: pkg/reconciler/revision/reconcile_resources.go reconcileDeployment; pkg/apis/serving/v1/configuration_lifecycle.go MarkLatestCreatedFailed
workloads: none
states:
  # A revision is marked as failed while its pod waits for a node. Its Service has only the scheduler's message.
  - state: progressing
    when: >-
      condition('Ready').reason in ['Unschedulable', 'SchedulingGated'] ||
      condition('Ready').message.matches('nodes are available|no nodes available') ||
      condition('ConfigurationsReady').message.matches('nodes are available|no nodes available')
  - state: failing
    when: condition('ConfigurationsReady').status == 'False'
  - state: failing
    when: condition('Ready').status == 'False'
  - state: ready
    when: condition('Ready').status == 'True'
---
# Elsewhere, False is also what an object says before the broker, sink or revision that it names is there.
group: "*.knative.dev"
source:
  repository: github.com/knative/eventing
  commit: 8cf4c4b67303
  function: pkg/apis/eventing/v1/trigger_lifecycle.go; pkg/apis/sources/v1/apiserver_lifecycle.go PropagateDeploymentAvailability
workloads: none
states:
  # These are copied from a Deployment that is starting.
  - state: progressing
    when: >-
      condition('Ready').status == 'False' && condition('Ready').reason in [
      'MinimumReplicasUnavailable', 'DeploymentUnavailable', 'DispatcherDeploymentFalse', 'DispatcherEndpointsNotReady',
      'EndpointsUnavailable', 'EndpointSlicesUnavailable', 'EmptyHostname', 'emptyHostname', 'NoAddress', 'ChannelNotReady']
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
# These get no Ready condition.
group: "*.internal.knative.dev"
kinds: [ClusterDomainClaim, Image]
source:
  repository: github.com/knative/serving
  commit: 98e5ef90aa70
  function: pkg/reconciler/domainmapping/reconciler.go; pkg/reconciler/revision/reconcile_resources.go reconcileImageCache
workloads: none
observedGeneration: ignored
states:
  - state: ready
---
# The operator says False while it installs, and gives the reason Error when it cannot.
group: operator.knative.dev
source:
  repository: github.com/knative/operator
  commit: b4f2c2549cd0
  function: pkg/apis/operator/v1beta1/knativeserving_lifecycle.go MarkInstallFailed, MarkDeploymentsNotReady
workloads: owned
states:
  - state: failing
    when: condition('VersionMigrationEligible').status == 'False'
  # Its webhooks refuse part of the installation until their pods are up.
  - state: failing
    when: condition('InstallSucceeded').status == 'False' || condition('Ready').reason == 'Error'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
