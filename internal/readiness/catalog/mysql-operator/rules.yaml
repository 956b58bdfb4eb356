# MySQL Operator for Kubernetes (Oracle): https://github.com/mysql/mysql-operator
#
# An InnoDBCluster is ready when every instance is online in the group. It records no generation.
group: mysql.oracle.com
kinds: [InnoDBCluster]
source:
  repository: github.com/mysql/mysql-operator
  commit: aec777a1f91d
  function: mysqloperator/controller/innodbcluster/cluster_controller.py publish_status
workloads: owned
states:
  - state: ready
    when: status.cluster.status == 'ONLINE' && status.cluster.onlineInstances == spec.?instances.orValue(1)
  - state: failing
    when: status.cluster.status == 'INVALID'
  # Quorum comes back when the members that were lost have restarted.
  - state: failing
    when: status.cluster.status in ['NO_QUORUM', 'SPLIT_BRAIN']
    longWindow: true
---
# A MySQLBackup runs once, in a Job that tries again after an error.
group: mysql.oracle.com
kinds: [MySQLBackup]
source:
  repository: github.com/mysql/mysql-operator
  commit: aec777a1f91d
  function: mysqloperator/controller/backup/backup_api.py set_succeeded, set_failed
workloads: none
states:
  - state: ready
    when: status.status == 'Completed'
  - state: failing
    when: status.status == 'Error'
    message: status.message
    longWindow: true
