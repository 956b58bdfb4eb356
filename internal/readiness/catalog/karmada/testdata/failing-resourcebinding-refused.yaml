apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: example
  namespace: default
  generation: 1
status:
  aggregatedStatus:
    - clusterName: east
      appliedMessage: quota exceeded
