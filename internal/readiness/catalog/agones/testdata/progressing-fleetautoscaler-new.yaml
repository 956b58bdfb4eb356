apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: example
  namespace: default
  generation: 1
