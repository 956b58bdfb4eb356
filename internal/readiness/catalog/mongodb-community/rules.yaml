# MongoDB Community Kubernetes Operator: https://github.com/mongodb/mongodb-kubernetes-operator
#
# A replica set is ready when it says Running. It records no generation, but does record the members and the version
# that it reached.
group: mongodbcommunity.mongodb.com
kinds: [MongoDBCommunity]
source:
  repository: github.com/mongodb/mongodb-kubernetes-operator
  commit: f6a53c96128e
  function: controllers/replica_set_controller.go Reconcile
workloads: owned
stale:
  - when: >-
      status.phase == 'Running' &&
      (status.currentMongoDBMembers != spec.members || status.version != spec.version)
    message: "'it still runs the members or the version of an earlier spec'"
states:
  - state: ready
    when: status.phase == 'Running'
  # It also says Failed until the Secrets with its passwords and certificates exist.
  - state: failing
    when: status.phase == 'Failed'
    message: status.message
    longWindow: true
  - state: progressing
    when: status.phase == 'Pending'
    message: status.message
