# Cut from what the running controller wrote.
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  generation: 3
  name: db
  namespace: shop
spec:
  data:
  - remoteRef:
      key: nope
    secretKey: pw
  refreshInterval: 1h0m0s
  secretStoreRef:
    name: store
  target:
    creationPolicy: Owner
    deletionPolicy: Retain
status:
  binding:
    name: db
  conditions:
  - lastTransitionTime: "2026-12-29T16:18:31Z"
    message: could not get secret data from provider
    reason: SecretSyncedError
    status: "False"
    type: Ready
  refreshTime: "2026-12-29T16:18:30Z"
  syncedResourceVersion: 2-6ea82d7d005f3fb65146e13743d856dc8749654c33df9c2d8ba3de70
