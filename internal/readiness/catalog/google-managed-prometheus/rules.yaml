# Google Cloud Managed Service for Prometheus: https://github.com/GoogleCloudPlatform/prometheus-engine
#
# These are ready when the operator has made configuration from them. Whether targets answer is not read.
group: monitoring.googleapis.com
kinds: [PodMonitoring, ClusterPodMonitoring, ClusterNodeMonitoring, Rules, ClusterRules, GlobalRules]
source:
  repository: github.com/GoogleCloudPlatform/prometheus-engine
  commit: 2ffde4ec7b7e
  function: pkg/operator/collection.go and pkg/operator/rules.go, through SetMonitoringCondition
workloads: none
states:
  - state: ready
    when: condition('ConfigurationCreateSuccess').status == 'True'
  - state: failing
    when: condition('ConfigurationCreateSuccess').status == 'False'
