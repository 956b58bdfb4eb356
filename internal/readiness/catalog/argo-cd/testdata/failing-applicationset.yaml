apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ErrorOccurred
      status: 'True'
      reason: ApplicationGenerationFromParamsError
    - type: ResourcesUpToDate
      status: 'False'
