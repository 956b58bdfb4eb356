# Cut from what the running controller wrote.
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  generation: 3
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
    cmd: echo FATAL no database; exit 1
    image: example.com/web:2
status:
  conditions:
  - lastTransitionTime: "2026-12-29T16:23:19Z"
    message: Failed to upgrade after 1 attempt(s)
    observedGeneration: 3
    reason: RetriesExceeded
    status: "True"
    type: Stalled
  - lastTransitionTime: "2026-12-29T16:23:19Z"
    message: 'Helm upgrade failed for release shop/web with chart web@1.0.0: client
      rate limiter Wait returned an error: rate: Wait(n=1) would exceed context deadline'
    observedGeneration: 3
    reason: UpgradeFailed
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-29T16:23:19Z"
    message: 'Helm upgrade failed for release shop/web with chart web@1.0.0: client
      rate limiter Wait returned an error: rate: Wait(n=1) would exceed context deadline'
    observedGeneration: 3
    reason: UpgradeFailed
    status: "False"
    type: Released
  failures: 1
  helmChart: shop/shop-web
  inventory:
    entries:
    - id: shop_web_apps_Deployment
      v: v1
  lastAttemptedConfigDigest: sha256:a63bab2ef52324127d39607edd91e5099803f2e37ab2eba85925a2f103d228f9
  lastAttemptedGeneration: 3
  lastAttemptedReleaseAction: upgrade
  lastAttemptedReleaseActionDuration: 40.759461122s
  lastAttemptedRevision: 1.0.0
  observedGeneration: 2
  storageNamespace: shop
  upgradeFailures: 1
