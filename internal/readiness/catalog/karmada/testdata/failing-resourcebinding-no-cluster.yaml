apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Scheduled
      status: 'False'
      reason: NoClusterFit
