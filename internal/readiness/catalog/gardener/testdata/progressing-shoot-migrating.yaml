apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  lastOperation:
    type: Migrate
    state: Succeeded
  conditions:
    - type: APIServerAvailable
      status: 'True'
