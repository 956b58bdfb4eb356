# Cut from what the running controller wrote.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  annotations:
    reconcile.fluxcd.io/requestedAt: badtag
  generation: 6
  name: app
  namespace: shop
spec:
  interval: 10m
  ref:
    tag: nope
  timeout: 60s
  url: http://sources.example.com/git/app
status:
  artifact:
    digest: sha256:957632518971c08dfb14093779449e97ca4395a93f4d5df9897cc2ab16c78b06
    lastUpdateTime: "2026-12-29T16:25:38Z"
    path: gitrepository/shop/app/411577d84fd8e658989e883c72e175d539fab830.tar.gz
    revision: v5@sha1:411577d84fd8e658989e883c72e175d539fab830
    size: 125
    url: http://source-controller/gitrepository/shop/app/411577d84fd8e658989e883c72e175d539fab830.tar.gz
  conditions:
  - lastTransitionTime: "2026-12-29T16:26:09Z"
    message: 'processing object: new generation 5 -> 6'
    observedGeneration: 6
    reason: ProgressingWithRetry
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-29T16:26:09Z"
    message: 'failed to checkout and determine revision: unable to clone ''http://sources.example.com/git/app'':
      couldn''t find remote ref "refs/tags/nope"'
    observedGeneration: 6
    reason: GitOperationFailed
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-29T16:26:09Z"
    message: 'failed to checkout and determine revision: unable to clone ''http://sources.example.com/git/app'':
      couldn''t find remote ref "refs/tags/nope"'
    observedGeneration: 6
    reason: GitOperationFailed
    status: "True"
    type: FetchFailed
  - lastTransitionTime: "2026-12-29T16:25:38Z"
    message: stored artifact for revision 'v5@sha1:411577d84fd8e658989e883c72e175d539fab830'
    observedGeneration: 5
    reason: Succeeded
    status: "True"
    type: ArtifactInStorage
  lastHandledReconcileAt: badtag
  observedGeneration: 5
