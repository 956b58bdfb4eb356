# Agones: https://github.com/googleforgames/agones
#
# A Fleet is ready when it has enough game servers that are ready or in use. Its counts span all its revisions, so a
# rolling update cannot be seen in them.
group: agones.dev
kinds: [Fleet]
source:
  repository: github.com/googleforgames/agones
  commit: b19d5fe780b0
  function: pkg/fleets/controller.go updateFleetStatus
workloads: none
states:
  - state: ready
    when: status.readyReplicas + status.reservedReplicas + status.allocatedReplicas >= spec.?replicas.orValue(0)
    warning: "metadata.generation > 1 ? 'a Fleet does not report whether its game servers run the present template' : ''"
  - state: progressing
    when: has(status.readyReplicas)
    message: >-
      string(status.readyReplicas + status.reservedReplicas + status.allocatedReplicas) + ' of ' +
      string(spec.replicas) + ' game servers are ready or in use'
---
# A GameServer is ready when its process has said so. It never recovers from Error or Unhealthy.
group: agones.dev
kinds: [GameServer]
source:
  repository: github.com/googleforgames/agones
  commit: b19d5fe780b0
  function: pkg/apis/agones/v1/gameserver.go GameServerState
workloads: owned
states:
  - state: ready
    when: status.state in ['Ready', 'Reserved', 'Allocated']
  - state: failed
    when: status.state in ['Error', 'Unhealthy']
---
# A FleetAutoscaler is ready when it can work out a size for its Fleet.
group: autoscaling.agones.dev
kinds: [FleetAutoscaler]
source:
  repository: github.com/googleforgames/agones
  commit: b19d5fe780b0
  function: pkg/fleetautoscalers/controller.go updateStatus, updateStatusUnableToScale
workloads: none
states:
  - state: ready
    when: status.ableToScale == true
  # Its Fleet or its webhook may not be there yet.
  - state: failing
    when: status.ableToScale == false
    message: "'it is unable to scale its Fleet; its events have the cause'"
    longWindow: true
