apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: WaypointAccepted
      status: 'False'
      reason: TargetNotFound
