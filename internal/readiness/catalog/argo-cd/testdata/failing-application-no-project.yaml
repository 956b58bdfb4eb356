apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  source:
    path: b
status:
  sync:
    status: Unknown
    comparedTo:
      source:
        repoURL: ''
  conditions:
    - type: InvalidSpecError
      message: no such project
