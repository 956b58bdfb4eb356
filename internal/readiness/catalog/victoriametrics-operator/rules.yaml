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
  - state: progressing
    when: has(status.updateStatus)
---
# Configuration is ready when a component that selects it has applied it. Until a component selects it, it has no
# status. It says ignored once the last component has let go of it.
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
  # One component that applies it is enough for operational. The reason then names those that refused it.
  - state: ready
    when: status.?updateStatus.or(status.?status).orValue('') == 'operational'
    warning: status.?reason.orValue('')
  - state: ready
    when: status.updateStatus == 'ignored'
    warning: "'no component selects it'"
