apiVersion: clickhouse.altinity.com/v1
kind: ClickHouseInstallation
metadata:
  name: example
  namespace: default
  generation: 1
status:
  status: InProgress
