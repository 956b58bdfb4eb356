apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ErrorOccurred
      status: 'False'
    - type: ResourcesUpToDate
      status: 'True'
  resources:
    - status: OutOfSync
