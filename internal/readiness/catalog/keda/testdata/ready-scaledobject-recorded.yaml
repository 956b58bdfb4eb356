# Cut from what the running controller wrote.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  generation: 1
  name: web
  namespace: shop
spec:
  pollingInterval: 5
  scaleTargetRef:
    name: web
  triggers:
  - metadata:
      desiredReplicas: "1"
      end: 59 23 * * *
      start: 0 0 * * *
      timezone: UTC
    type: cron
status:
  authenticationsTypes: ""
  conditions:
  - message: ScaledObject is defined correctly and is ready for scaling
    reason: ScaledObjectReady
    status: "True"
    type: Ready
  - message: Scaling is performed because triggers are active
    reason: ScalerActive
    status: "True"
    type: Active
  - status: Unknown
    type: Fallback
  - status: "False"
    type: Paused
  externalMetricNames:
  - s0-cron-UTC-00xxx-5923xxx
  hpaName: keda-hpa-web
  lastActiveTime: "2026-12-29T16:28:09Z"
  originalReplicaCount: 1
  scaleTargetGVKR:
    group: apps
    kind: Deployment
    resource: deployments
    version: v1
  scaleTargetKind: apps/v1.Deployment
  triggersActivity:
    s0-cron-UTC-00xxx-5923xxx:
      isActive: true
  triggersTypes: cron
