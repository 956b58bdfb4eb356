apiVersion: clickhouse-keeper.altinity.com/v1
kind: ClickHouseKeeperInstallation
metadata:
  name: example
  namespace: default
  generation: 1
status:
  status: Completed
