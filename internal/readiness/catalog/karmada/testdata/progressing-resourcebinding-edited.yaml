apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: example
  namespace: default
  generation: 2
status:
  schedulerObservedGeneration: 1
  conditions:
    - type: Scheduled
      status: 'True'
