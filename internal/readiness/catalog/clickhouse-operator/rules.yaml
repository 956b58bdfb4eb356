# Altinity Operator for ClickHouse: https://github.com/Altinity/clickhouse-operator
#
# An installation says Completed when the operator has been through every host, even one that did not start, so its
# StatefulSets count too. It records no generation.
group: clickhouse.altinity.com
kinds: [ClickHouseInstallation]
source:
  repository: github.com/Altinity/clickhouse-operator
  commit: 50e8d0490678
  function: pkg/apis/clickhouse.altinity.com/v1/type_status.go ReconcileComplete, ReconcileAbort
workloads: owned
states:
  - state: ready
    when: status.status == 'Completed'
  - state: failing
    when: status.status == 'Aborted'
    message: status.errors[0]
---
# Templates and the operator's configuration are only read.
group: clickhouse.altinity.com
kinds: [ClickHouseInstallationTemplate, ClickHouseOperatorConfiguration]
source:
  repository: github.com/Altinity/clickhouse-operator
  commit: 50e8d0490678
  function: pkg/controller/chi/controller.go (no status is written)
workloads: none
states:
  - state: ready
---
# Keeper reports as an installation does.
group: clickhouse-keeper.altinity.com
kinds: [ClickHouseKeeperInstallation]
source:
  repository: github.com/Altinity/clickhouse-operator
  commit: 50e8d0490678
  function: pkg/apis/clickhouse-keeper.altinity.com/v1/type_status.go ReconcileComplete, ReconcileAbort
workloads: owned
states:
  - state: ready
    when: status.status == 'Completed'
  - state: failing
    when: status.status == 'Aborted'
    message: status.errors[0]
