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
  - lastTransitionTime: "2026-12-29T16:25:38Z"
    message: Building manifests for revision v5@sha1:411577d84fd8e658989e883c72e175d539fab830
      with a timeout of 9m30s
    observedGeneration: 1
    reason: ProgressingWithRetry
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-29T16:25:38Z"
    message: 'failed to decode Kubernetes YAML from web.yaml: MalformedYAMLError:
      yaml: line 1: did not find expected node content'
    observedGeneration: 1
    reason: BuildFailed
    status: "False"
    type: Ready
  inventory:
    entries:
    - id: shop_web_apps_Deployment
      v: v1
  lastAppliedRevision: v4@sha1:c4752e128872acf5b0e32114c0a0f3f42f4f1a71
  lastAttemptedRevision: v5@sha1:411577d84fd8e658989e883c72e175d539fab830
  observedGeneration: 1
