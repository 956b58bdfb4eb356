# Cut from what the running controller wrote.
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  generation: 2
  name: all
  namespace: shop
spec:
  data:
  - remoteRef:
      key: b
    secretKey: pw
  refreshInterval: 1h0m0s
  secretStoreRef:
    kind: ClusterSecretStore
    name: store
  target:
    creationPolicy: Owner
    deletionPolicy: Retain
status:
  binding:
    name: all
  conditions:
  - lastTransitionTime: "2026-12-29T16:18:25Z"
    message: secret synced
    reason: SecretSynced
    status: "True"
    type: Ready
  refreshTime: "2026-12-29T16:18:25Z"
  syncedResourceVersion: 1-f47fe3c0b255b6dd8047cdffa772587bb829efe7a1cb70febeda2eb2
