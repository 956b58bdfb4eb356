# Cut from what the running controller wrote.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  generation: 1
  name: app
  namespace: shop
spec:
  force: false
  interval: 10m
  prune: true
  sourceRef:
    kind: GitRepository
    name: app
  targetNamespace: shop
status:
  conditions:
  - lastTransitionTime: "2026-12-29T16:22:14Z"
    message: 'Applied revision: v1@sha1:95fe9c6451feeecc199018c4eb30c5d09b11d4ad'
    observedGeneration: 1
    reason: ReconciliationSucceeded
    status: "True"
    type: Ready
  inventory:
    entries:
    - id: shop_web_apps_Deployment
      v: v1
  lastAppliedRevision: v1@sha1:95fe9c6451feeecc199018c4eb30c5d09b11d4ad
  lastAttemptedRevision: v1@sha1:95fe9c6451feeecc199018c4eb30c5d09b11d4ad
  observedGeneration: 1
