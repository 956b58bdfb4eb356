# Cut from what the running controller wrote.
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  generation: 2
  name: web
  namespace: shop
spec:
  chart:
    spec:
      chart: web
      reconcileStrategy: ChartVersion
      sourceRef:
        kind: HelmRepository
        name: charts
      version: 1.0.0
  interval: 10m
  timeout: 40s
  values:
    cmd: sleep 4; touch up; sleep 9999
    image: example.com/web:2
status:
  conditions:
  - lastTransitionTime: "2026-12-29T16:22:35Z"
    message: Helm upgrade succeeded for release shop/web.v2 with chart web@1.0.0
    observedGeneration: 2
    reason: UpgradeSucceeded
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-29T16:22:35Z"
    message: Helm upgrade succeeded for release shop/web.v2 with chart web@1.0.0
    observedGeneration: 2
    reason: UpgradeSucceeded
    status: "True"
    type: Released
  helmChart: shop/shop-web
  inventory:
    entries:
    - id: shop_web_apps_Deployment
      v: v1
  lastAttemptedConfigDigest: sha256:6eceedc107afb1c19cfe10eac29d38e24fe861229bebdd3f213ebd3e4845c536
  lastAttemptedGeneration: 2
  lastAttemptedReleaseAction: upgrade
  lastAttemptedReleaseActionDuration: 10.332071055s
  lastAttemptedRevision: 1.0.0
  observedGeneration: 2
  storageNamespace: shop
