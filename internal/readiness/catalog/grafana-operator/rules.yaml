# Grafana Operator: https://github.com/grafana/grafana-operator
#
# A Grafana is ready when its last stage has succeeded. stageStatus is about the latest stage only.
group: grafana.integreatly.org
kinds: [Grafana]
source:
  repository: github.com/grafana/grafana-operator
  commit: 60d3ebd2b21a
  function: >-
    controllers/grafana_controller.go Reconcile; controllers/reconcilers/grafana/complete_reconciler.go Reconcile
workloads: owned
states:
  - state: suspended
    when: spec.suspend == true
  - state: ready
    when: status.stage == 'complete' && status.stageStatus == 'success'
  # The last stage calls Grafana, and fails until the pod listens.
  - state: progressing
    when: status.lastMessage.matches('dial tcp|connection refused|deadline exceeded|Client.Timeout')
    message: status.lastMessage
  - state: failing
    when: status.stageStatus == 'failed'
    message: "'stage ' + status.stage + ' failed: ' + status.lastMessage"
    longWindow: true
---
# Content is ready when it is applied to every Grafana that it selects. Each kind has a condition of its own, such
# as DashboardSynchronized.
group: grafana.integreatly.org
kinds:
  - GrafanaDashboard
  - GrafanaAlertRuleGroup
  - GrafanaContactPoint
  - GrafanaDatasource
  - GrafanaFolder
  - GrafanaLibraryPanel
  - GrafanaManifest
  - GrafanaMuteTiming
  - GrafanaNotificationPolicy
  - GrafanaNotificationTemplate
  - GrafanaServiceAccount
source:
  repository: github.com/grafana/grafana-operator
  commit: 60d3ebd2b21a
  function: >-
    controllers/controller_shared.go buildSynchronizedCondition, setNoMatchingInstancesCondition, setInvalidSpec
workloads: none
states:
  - state: suspended
    when: spec.suspend == true
  # A spec is also called invalid while a ConfigMap or Secret that it names is missing.
  - state: failing
    when: >-
      condition('InvalidSpec').status == 'True' ||
      condition('NotificationPolicyLoopDetected').status == 'True'
    longWindow: true
  # A Grafana that is still starting does not count as a match.
  - state: progressing
    when: condition('NoMatchingInstance').status == 'True' || status.NoMatchingInstances == true
    message: "'no Grafana that it selects is ready'"
  - state: progressing
    when: condition('NoMatchingFolder').status == 'True'
  # Calls fail while Grafana restarts, or before a folder or contact point is applied.
  - state: failing
    when: status.conditions.exists(c, c.type.endsWith('Synchronized') && condition(c.type).status == 'False')
    message: status.conditions.filter(c, c.type.endsWith('Synchronized'))[0].message
    longWindow: true
  - state: ready
    when: status.conditions.exists(c, c.type.endsWith('Synchronized') && condition(c.type).status == 'True')
  # Older releases have no conditions. They record a hash of what they applied, and a data source's last error.
  - state: failing
    when: "!has(status.conditions) && status.lastMessage != ''"
    message: status.lastMessage
    longWindow: true
  - state: ready
    when: "!has(status.conditions) && status.hash != ''"
---
# A route is read by the notification policy that selects it. The policy skips a route that is marked InvalidSpec.
group: grafana.integreatly.org
kinds: [GrafanaNotificationPolicyRoute]
source:
  repository: github.com/grafana/grafana-operator
  commit: 60d3ebd2b21a
  function: controllers/notificationpolicy_controller.go Reconcile (the route has no controller of its own)
workloads: none
states:
  - state: failing
    when: condition('InvalidSpec').status == 'True'
  - state: ready
