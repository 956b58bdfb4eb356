# MOCO: https://github.com/cybozu-go/moco
#
# A MySQLCluster is ready when its StatefulSet has rolled and every replica is in sync. It says Available as soon as
# it accepts writes.
group: moco.cybozu.com
kinds: [MySQLCluster]
source:
  repository: github.com/cybozu-go/moco
  commit: cdfed8a97a9c
  function: controllers/mysqlcluster_controller.go updateStatus
workloads: owned
states:
  - state: suspended
    when: >-
      spec.offline == true ||
      metadata.annotations['moco.cybozu.com/reconciliation-stopped'] == 'true' ||
      metadata.annotations['moco.cybozu.com/clustering-stopped'] == 'true'
    message: "'it is offline, or its operator has been told to stop'"
  # Any error of one pass is reported.
  - state: failing
    when: condition('ReconcileSuccess').status == 'False'
    longWindow: true
  - state: ready
    when: >-
      condition('ReconcileSuccess').status == 'True' &&
      condition('StatefulSetReady').status == 'True' &&
      condition('Healthy').status == 'True'
