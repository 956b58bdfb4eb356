apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: example
  namespace: default
  generation: 1
spec: {}
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      reason: ReconciliationSucceeded
      observedGeneration: 1
  inventory:
    entries:
      - id: shop_web_apps_Deployment
        v: v1
      - id: shop_web__Service
        v: v1
