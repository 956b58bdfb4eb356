# Cut from what the running controller wrote.
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  generation: 1
  name: charts
  namespace: shop
spec:
  interval: 10m
  provider: generic
  url: http://sources.example.com/charts
status:
  artifact:
    digest: sha256:a033754e10d33eefa4b59a579425c9f3f2e79f75073166ff78879f50b6c27bf1
    lastUpdateTime: "2026-12-29T16:22:13Z"
    path: helmrepository/shop/charts/index-0164ca74edd8c40ecef0baa2ccebb930831883dffebc6aa0a4b1706527b938fc.yaml
    revision: sha256:0164ca74edd8c40ecef0baa2ccebb930831883dffebc6aa0a4b1706527b938fc
    size: 400
    url: http://source-controller/helmrepository/shop/charts/index-0164ca74edd8c40ecef0baa2ccebb930831883dffebc6aa0a4b1706527b938fc.yaml
  conditions:
  - lastTransitionTime: "2026-12-29T16:22:13Z"
    message: 'stored artifact: revision ''sha256:0164ca74edd8c40ecef0baa2ccebb930831883dffebc6aa0a4b1706527b938fc'''
    observedGeneration: 1
    reason: Succeeded
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-29T16:22:13Z"
    message: 'stored artifact: revision ''sha256:0164ca74edd8c40ecef0baa2ccebb930831883dffebc6aa0a4b1706527b938fc'''
    observedGeneration: 1
    reason: Succeeded
    status: "True"
    type: ArtifactInStorage
  observedGeneration: 1
