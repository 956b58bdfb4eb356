apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Attached
      status: 'True'
      reason: Attached
