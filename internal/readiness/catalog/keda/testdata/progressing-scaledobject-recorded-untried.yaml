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
  - status: Unknown
    type: Active
  - message: No fallbacks are active on this scaled object
    reason: NoFallbackFound
    status: "False"
    type: Fallback
  - status: "False"
    type: Paused
  externalMetricNames:
  - s0-cron-UTC-00xxx-5923xxx
  hpaName: keda-hpa-web
  originalReplicaCount: 1
  scaleTargetGVKR:
    group: apps
    kind: Deployment
    resource: deployments
    version: v1
  scaleTargetKind: apps/v1.Deployment
  triggersTypes: cron
