# Dynatrace Operator: https://github.com/Dynatrace/dynatrace-operator
#
# The phase is Running when every workload is ready, and Deploying until then.
group: dynatrace.com
kinds: [DynaKube, EdgeConnect]
source:
  repository: github.com/Dynatrace/dynatrace-operator
  commit: 70d37e5ee84d
  function: >-
    pkg/controllers/dynakube/controller.go handleError; pkg/controllers/edgeconnect/phase.go determineEdgeConnectPhase
workloads: owned
states:
  - state: ready
    when: status.phase == 'Running'
  # Any error of one pass sets this phase, such as a token Secret that has not been synced yet.
  - state: failing
    when: status.phase == 'Error'
    message: "status.conditions.filter(c, c.status == 'False').map(c, c.type + ': ' + c.message).join('; ')"
    longWindow: true
