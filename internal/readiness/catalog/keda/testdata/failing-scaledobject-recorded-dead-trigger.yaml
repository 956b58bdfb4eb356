# Cut from what the running controller wrote.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  generation: 8
  name: web
  namespace: shop
spec:
  pollingInterval: 5
  scaleTargetRef:
    name: web
  triggers:
  - metadata:
      targetValue: "1"
      url: http://metrics.example.com/x
      valueLocation: count
    type: metrics-api
status:
  authenticationsTypes: ""
  conditions:
  - message: Triggers defined in ScaledObject are not working correctly
    reason: TriggerError
    status: "False"
    type: Ready
  - message: Scaling is not performed because triggers are not active
    reason: ScalerNotActive
    status: "False"
    type: Active
  - message: No fallbacks are active on this scaled object
    reason: NoFallbackFound
    status: "False"
    type: Fallback
  - message: pause annotation removed for ScaledObject
    reason: ScaledObjectUnpaused
    status: "False"
    type: Paused
  - message: 'HPA is not actively scaling: the HPA was unable to compute the replica
      count: unable to get external metric shop/s0-cron-UTC-00xxx-5923xxx/&LabelSelector{MatchLabels:map[string]string{scaledobject.keda.sh/name:
      web,},MatchExpressions:[]LabelSelectorRequirement{},}: unable to fetch metrics
      from external metrics API: the server could not find the requested resource
      (get s0-cron-UTC-00xxx-5923xxx.external.metrics.k8s.io)'
    reason: FailedGetExternalMetric
    status: "False"
    type: HPAActive
  externalMetricNames:
  - s0-metric-api-count
  hpaName: keda-hpa-web
  lastActiveTime: "2026-12-29T16:34:14Z"
  originalReplicaCount: 1
  scaleTargetGVKR:
    group: apps
    kind: Deployment
    resource: deployments
    version: v1
  scaleTargetKind: apps/v1.Deployment
  triggersActivity:
    s0-metric-api-count:
      isActive: false
  triggersTypes: metrics-api
