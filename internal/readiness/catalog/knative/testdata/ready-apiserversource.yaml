apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
