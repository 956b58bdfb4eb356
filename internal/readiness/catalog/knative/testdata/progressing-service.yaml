apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: Unknown
      reason: RevisionMissing
