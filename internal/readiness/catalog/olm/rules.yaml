# Operator Lifecycle Manager: https://github.com/operator-framework/operator-lifecycle-manager
#
# A Subscription is AtLatestKnown as soon as its ClusterServiceVersion exists, so it is judged with that.
# CatalogSourcesUnhealthy is about every catalog in reach, not only its own.
group: operators.coreos.com
kinds: [Subscription]
source:
  repository: github.com/operator-framework/operator-lifecycle-manager
  commit: 992bb097749e
  function: pkg/controller/operators/catalog/operator.go ensureSubscriptionCSVState, syncResolvingNamespace
workloads:
  list: >-
    status.state == 'AtLatestKnown' || condition('InstallPlanPending').reason == 'RequiresApproval' ? [{
    'group': 'operators.coreos.com', 'kind': 'ClusterServiceVersion',
    'namespace': metadata.namespace, 'name': status.installedCSV}] : []
states:
  - state: failing
    when: >-
      condition('InstallPlanFailed').status == 'True' || condition('BundleUnpackFailed').status == 'True' ||
      status.state == 'UpgradeFailed'
  # Resolution also fails while the catalog's pod starts.
  - state: failing
    when: condition('ResolutionFailed').status == 'True'
    longWindow: true
  # Manual approval is the way to pin a version, so an upgrade that waits for it is no fault.
  - state: ready
    when: condition('InstallPlanPending').reason == 'RequiresApproval' && status.installedCSV != ''
    warning: "'an upgrade waits for approval'"
  - state: suspended
    when: condition('InstallPlanPending').reason == 'RequiresApproval'
  - state: progressing
    when: condition('BundleUnpacking').status == 'True' || condition('InstallPlanPending').status == 'True'
  - state: ready
    when: status.state == 'AtLatestKnown' && status.installedCSV == status.currentCSV
    message: "'it has installed ' + status.installedCSV"
---
# InstallReady comes before the installation. OLM retries from Failed, for instance once there is an OperatorGroup.
group: operators.coreos.com
kinds: [ClusterServiceVersion]
source:
  repository: github.com/operator-framework/operator-lifecycle-manager
  commit: 992bb097749e
  function: pkg/controller/operators/olm/operator.go transitionCSVState
workloads: owned
states:
  - state: failing
    when: status.phase == 'Failed'
    message: "status.reason + ': ' + status.message"
    longWindow: true
  - state: ready
    when: status.phase == 'Succeeded'
  - state: progressing
    message: "'it is ' + status.phase + ': ' + status.message"
---
group: operators.coreos.com
kinds: [InstallPlan]
source:
  repository: github.com/operator-framework/operator-lifecycle-manager
  commit: 992bb097749e
  function: pkg/controller/operators/catalog/operator.go transitionInstallPlanState
workloads: none
states:
  - state: failed
    when: status.phase == 'Failed'
    message: status.?message.orValue(condition('Installed').message)
  - state: suspended
    when: status.phase == 'RequiresApproval' && !spec.?approved.orValue(false)
    message: "'it waits for approval'"
  - state: ready
    when: status.phase == 'Complete'
  # The message holds the error of a step that is being retried.
  - state: progressing
    when: status.message != ''
    message: status.message
---
# The connection is in TRANSIENT_FAILURE while the catalog's pod starts.
group: operators.coreos.com
kinds: [CatalogSource]
source:
  repository: github.com/operator-framework/operator-lifecycle-manager
  commit: 992bb097749e
  function: pkg/controller/operators/catalog/operator.go syncRegistryServer, syncConnection
workloads: owned
states:
  - state: failing
    when: status.reason == 'SpecInvalidError'
    message: status.message
  - state: ready
    when: status.connectionState.lastObservedState == 'READY'
  - state: failing
    when: status.reason in ['ConfigMapError', 'RegistryServerError']
    message: status.message
    longWindow: true
---
# A group gets a condition only when something is wrong.
group: operators.coreos.com
kinds: [OperatorGroup]
source:
  repository: github.com/operator-framework/operator-lifecycle-manager
  commit: 992bb097749e
  function: pkg/controller/operators/olm/operatorgroup.go syncOperatorGroups
workloads: none
states:
  - state: failing
    when: status.conditions.exists(c, c.status == 'True')
    message: status.conditions.filter(c, c.status == 'True')[0].message
  - state: ready
    when: size(status.namespaces) > 0
    message: "'its target namespaces have been resolved'"
---
# In OLM v1, Progressing stays True, with reason Succeeded, once the spec has been reached. Installed may be
# about an earlier version.
group: olm.operatorframework.io
kinds: [ClusterExtension, ClusterCatalog]
source:
  repository: github.com/operator-framework/operator-controller
  commit: df2c201d70e8
  function: internal/operator-controller/controllers/common_controller.go setStatusProgressing
workloads: none
states:
  - state: suspended
    when: condition('Serving').reason == 'UserSpecifiedUnavailable'
  - state: failing
    when: condition('Progressing').status == 'False'
  - state: failing
    when: condition('Progressing').reason == 'Retrying'
    longWindow: true
  - state: ready
    when: >-
      condition('Progressing').reason == 'Succeeded' &&
      (condition('Installed').status == 'True' || condition('Serving').status == 'True')
