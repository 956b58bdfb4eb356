apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    argocd.argoproj.io/application-set-refresh: 'true'
status:
  conditions:
    - type: ResourcesUpToDate
      status: 'True'
