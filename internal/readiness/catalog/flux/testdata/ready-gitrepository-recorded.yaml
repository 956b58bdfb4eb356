# Cut from what the running controller wrote.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  annotations:
    reconcile.fluxcd.io/requestedAt: install
  generation: 1
  name: app
  namespace: shop
spec:
  interval: 10m
  ref:
    tag: v1
  timeout: 60s
  url: http://sources.example.com/git/app
status:
  artifact:
    digest: sha256:34820a090fc37ebc81e6dfa8cfadd2b847501abb64af5cc83b3154a05f190afb
    lastUpdateTime: "2026-12-29T16:22:13Z"
    path: gitrepository/shop/app/95fe9c6451feeecc199018c4eb30c5d09b11d4ad.tar.gz
    revision: v1@sha1:95fe9c6451feeecc199018c4eb30c5d09b11d4ad
    size: 356
    url: http://source-controller/gitrepository/shop/app/95fe9c6451feeecc199018c4eb30c5d09b11d4ad.tar.gz
  conditions:
  - lastTransitionTime: "2026-12-29T16:22:13Z"
    message: stored artifact for revision 'v1@sha1:95fe9c6451feeecc199018c4eb30c5d09b11d4ad'
    observedGeneration: 1
    reason: Succeeded
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-29T16:22:13Z"
    message: stored artifact for revision 'v1@sha1:95fe9c6451feeecc199018c4eb30c5d09b11d4ad'
    observedGeneration: 1
    reason: Succeeded
    status: "True"
    type: ArtifactInStorage
  lastHandledReconcileAt: install
  observedGeneration: 1
