apiVersion: work.open-cluster-management.io/v1
kind: ManifestWork
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Applied
      status: 'False'
      reason: AppliedManifestWorkFailed
      observedGeneration: 1
  resourceStatus:
    manifests:
      - conditions:
          - type: Applied
            status: 'False'
            message: the namespace shop was not found
