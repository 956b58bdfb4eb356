# VictoriaMetrics Operator: https://github.com/VictoriaMetrics/operator
#
# A component says operational when its pods have rolled. Older releases name the field clusterStatus, singleStatus
# or status.
group: operator.victoriametrics.com
kinds:
  - VMAgent
  - VMAlert
  - VMAlertmanager
  - VMAnomaly
  - VMAuth
  - VMCluster
  - VMDistributed
  - VMSingle
  - VLAgent
  - VLCluster
  - VLDistributed
  - VLSingle
  - VLogs
  - VTCluster
  - VTSingle
source:
  repository: github.com/VictoriaMetrics/operator
  commit: d0d258c86b5a
  function: internal/controller/operator/controllers.go reconcileAndTrackStatus
workloads: owned
states:
  - state: suspended
    when: spec.paused == true
  - state: ready
    when: >-
      status.?updateStatus.or(status.?clusterStatus).or(status.?singleStatus).or(status.?status).orValue('') == 'operational'
  # It also says failed while a Secret is missing, and older releases do when pods are slow to start.
  - state: failing
    when: >-
      status.?updateStatus.or(status.?clusterStatus).or(status.?singleStatus).or(status.?status).orValue('') == 'failed'
    message: status.reason
    longWindow: true
---
# Configuration gets a status only from the components that select it, and none in older releases, so it is ready
# unless it is refused.
group: operator.victoriametrics.com
kinds:
  - VMRule
  - VMAlertmanagerConfig
  - VMAnomalyConfig
  - VMNodeScrape
  - VMPodScrape
  - VMProbe
  - VMScrapeConfig
  - VMServiceScrape
  - VMStaticScrape
  - VMUser
source:
  repository: github.com/VictoriaMetrics/operator
  commit: d0d258c86b5a
  function: internal/controller/operator/factory/reconcile/status.go writeAggregatedStatus
workloads: none
states:
  # A Secret that it names may not have been synced yet.
  - state: failing
    when: status.updateStatus == 'failed' || status.status == 'failed'
    message: status.?reason.orValue(status.?lastSyncError.orValue(''))
    longWindow: true
  - state: ready
    warning: "object.?status.?updateStatus.orValue('') == 'ignored' ? 'no component selects it' : ''"
