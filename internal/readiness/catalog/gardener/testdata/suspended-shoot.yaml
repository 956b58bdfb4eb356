apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  hibernation:
    enabled: true
status:
  observedGeneration: 1
  hibernated: true
  lastOperation:
    type: Reconcile
    state: Succeeded
