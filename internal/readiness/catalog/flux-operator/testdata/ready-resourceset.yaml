apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
  inventory:
    entries:
      - id: shop_web_apps_Deployment
        v: v1
