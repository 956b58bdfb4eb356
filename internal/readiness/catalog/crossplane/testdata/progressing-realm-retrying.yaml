apiVersion: realm.keycloak.crossplane.io/v1alpha1
kind: Realm
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: Creating
    - type: Synced
      status: 'True'
      reason: ReconcileSuccess
      lastTransitionTime: '2026-01-01T10:00:05Z'
    - type: LastAsyncOperation
      status: 'False'
      reason: AsyncCreateFailure
      message: the role cannot be assumed
      lastTransitionTime: '2026-01-01T10:00:00Z'
