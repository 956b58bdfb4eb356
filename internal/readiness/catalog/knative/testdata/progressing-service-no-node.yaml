apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: RevisionMissing
    - type: ConfigurationsReady
      status: 'False'
      reason: RevisionFailed
      message: 0/2 nodes are available
