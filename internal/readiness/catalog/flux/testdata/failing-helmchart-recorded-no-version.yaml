# Cut from what the running controller wrote.
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata:
  generation: 2
  name: shop-web
  namespace: shop
spec:
  chart: web
  interval: 10m0s
  reconcileStrategy: ChartVersion
  sourceRef:
    kind: HelmRepository
    name: charts
  version: 9.9.9
status:
  artifact:
    digest: sha256:cf5ec0b39a030a1fdf2462c8d0e837dc8b8e9cfa2f99174e03f026c9998bcd99
    lastUpdateTime: "2026-12-29T16:22:13Z"
    path: helmchart/shop/shop-web/web-1.0.0.tgz
    revision: 1.0.0
    size: 432
    url: http://source-controller/helmchart/shop/shop-web/web-1.0.0.tgz
  conditions:
  - lastTransitionTime: "2026-12-29T16:24:01Z"
    message: 'invalid chart reference: failed to get chart version for remote reference:
      no ''web'' chart with version matching ''9.9.9'' found'
    observedGeneration: 2
    reason: InvalidChartReference
    status: "True"
    type: Stalled
  - lastTransitionTime: "2026-12-29T16:24:01Z"
    message: 'invalid chart reference: failed to get chart version for remote reference:
      no ''web'' chart with version matching ''9.9.9'' found'
    observedGeneration: 2
    reason: InvalidChartReference
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-29T16:24:01Z"
    message: 'invalid chart reference: failed to get chart version for remote reference:
      no ''web'' chart with version matching ''9.9.9'' found'
    observedGeneration: 2
    reason: InvalidChartReference
    status: "True"
    type: FetchFailed
  - lastTransitionTime: "2026-12-29T16:22:13Z"
    message: pulled 'web' chart with version '1.0.0'
    observedGeneration: 1
    reason: ChartPullSucceeded
    status: "True"
    type: ArtifactInStorage
  observedChartName: web
  observedGeneration: 1
  observedSourceArtifactRevision: sha256:0164ca74edd8c40ecef0baa2ccebb930831883dffebc6aa0a4b1706527b938fc
