apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  destination:
    namespace: b
status:
  health:
    status: Healthy
  sync:
    status: Synced
    comparedTo:
      destination:
        namespace: a
