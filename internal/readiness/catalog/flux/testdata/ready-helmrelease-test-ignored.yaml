apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
  namespace: default
  generation: 1
status:
  inventory:
    entries:
      - id: shop_web_apps_Deployment
        v: v1
      - id: shop_web__Service
        v: v1
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      reason: InstallSucceeded
      observedGeneration: 1
    - type: TestSuccess
      status: 'False'
      reason: TestFailed
      observedGeneration: 1
    - type: Drifted
      status: 'True'
      observedGeneration: 1
