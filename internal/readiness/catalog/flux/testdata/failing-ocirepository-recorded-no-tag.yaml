# Cut from what the running controller wrote.
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata:
  generation: 3
  name: web
  namespace: shop
spec:
  insecure: true
  interval: 10m
  layerSelector:
    mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip
    operation: copy
  provider: generic
  ref:
    tag: 9.9.9
  timeout: 60s
  url: oci://sources.example.com/charts/web
status:
  artifact:
    digest: sha256:e81f3611e24694d5f9536a6e989a244c8d7b7387250fa62b06683ed13711ae45
    lastUpdateTime: "2026-12-29T16:28:27Z"
    metadata:
      org.opencontainers.image.created: "2026-12-29T16:28:08Z"
      org.opencontainers.image.title: web
      org.opencontainers.image.version: 1.2.0
    path: ocirepository/shop/web/sha256:dd89c5414d6906107bfa6f68b5ddbf2fa858412cac1e9c31a9356a7027ccb9ef.tar.gz
    revision: 1.2.0@sha256:dd89c5414d6906107bfa6f68b5ddbf2fa858412cac1e9c31a9356a7027ccb9ef
    size: 443
    url: http://source-controller/ocirepository/shop/web/sha256:dd89c5414d6906107bfa6f68b5ddbf2fa858412cac1e9c31a9356a7027ccb9ef.tar.gz
  conditions:
  - lastTransitionTime: "2026-12-29T16:28:34Z"
    message: 'processing object: new generation 2 -> 3'
    observedGeneration: 3
    reason: ProgressingWithRetry
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-29T16:28:34Z"
    message: 'failed to determine artifact digest: GET http://sources.example.com/v2/charts/web/manifests/9.9.9:
      MANIFEST_UNKNOWN: Unknown manifest'
    observedGeneration: 3
    reason: OCIArtifactPullFailed
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-29T16:28:34Z"
    message: 'failed to determine artifact digest: GET http://sources.example.com/v2/charts/web/manifests/9.9.9:
      MANIFEST_UNKNOWN: Unknown manifest'
    observedGeneration: 3
    reason: OCIArtifactPullFailed
    status: "True"
    type: FetchFailed
  - lastTransitionTime: "2026-12-29T16:28:27Z"
    message: stored artifact for digest '1.2.0@sha256:dd89c5414d6906107bfa6f68b5ddbf2fa858412cac1e9c31a9356a7027ccb9ef'
    observedGeneration: 2
    reason: Succeeded
    status: "True"
    type: ArtifactInStorage
  observedGeneration: 2
  observedLayerSelector:
    mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip
    operation: copy
