apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  lastOperation:
    type: Reconcile
    state: Error
    description: Operation will be retried.
  conditions:
    - type: APIServerAvailable
      status: 'True'
