# Barman Cloud plugin for CloudNativePG: https://github.com/cloudnative-pg/plugin-barman-cloud
#
# An ObjectStore is configuration. Its status only lists the recovery windows of the clusters that use it.
group: barmancloud.cnpg.io
kinds: [ObjectStore]
source:
  repository: github.com/cloudnative-pg/plugin-barman-cloud
  commit: 9967e2caabf2
  function: internal/cnpgi/instance/recovery_window.go (the only writer of the status)
workloads: none
states:
  - state: ready
