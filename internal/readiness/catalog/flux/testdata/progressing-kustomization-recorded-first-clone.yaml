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
  - lastTransitionTime: "2026-12-29T16:22:13Z"
    message: Source artifact not found, retrying in 30s
    observedGeneration: 1
    reason: ArtifactFailed
    status: "False"
    type: Ready
  observedGeneration: -1
