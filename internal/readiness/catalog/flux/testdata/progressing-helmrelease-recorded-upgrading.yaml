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
  - lastTransitionTime: "2026-12-29T16:22:25Z"
    message: Running 'upgrade' action with timeout of 40s
    observedGeneration: 2
    reason: Progressing
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-29T16:22:25Z"
    message: Running 'upgrade' action with timeout of 40s
    observedGeneration: 2
    reason: Progressing
    status: Unknown
    type: Ready
  - lastTransitionTime: "2026-12-29T16:22:24Z"
    message: Helm install succeeded for release shop/web.v1 with chart web@1.0.0
    observedGeneration: 1
    reason: InstallSucceeded
    status: "True"
    type: Released
  helmChart: shop/shop-web
  inventory:
    entries:
    - id: shop_web_apps_Deployment
      v: v1
  lastAttemptedConfigDigest: sha256:7eead486c50c35aa68db74df03122c1071de0e616a7422519983dd685cb5c03c
  lastAttemptedGeneration: 1
  lastAttemptedReleaseAction: install
  lastAttemptedReleaseActionDuration: 10.264139143s
  lastAttemptedRevision: 1.0.0
  observedGeneration: 1
  storageNamespace: shop
