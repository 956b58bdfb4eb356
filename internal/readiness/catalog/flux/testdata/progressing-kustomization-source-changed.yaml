apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  sourceRef:
    kind: GitRepository
    name: app
status:
  observedGeneration: 1
  lastAppliedRevision: v1@sha1:95fe9c64
  conditions:
    - type: Ready
      status: 'True'
      reason: ReconciliationSucceeded
      observedGeneration: 1
input:
  kind: GitRepository
  metadata:
    name: app
    generation: 2
  spec:
    ref:
      tag: v2
  status:
    observedGeneration: 1
    artifact:
      revision: v1@sha1:95fe9c64
