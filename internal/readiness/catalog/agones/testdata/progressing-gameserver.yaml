apiVersion: agones.dev/v1
kind: GameServer
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: Scheduled
