# Cut from what the running controller wrote.
apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
metadata:
  generation: 1
  name: all
spec:
  externalSecretSpec:
    data:
    - remoteRef:
        key: a
      secretKey: pw
    refreshInterval: 1h0m0s
    secretStoreRef:
      kind: ClusterSecretStore
      name: store
    target:
      creationPolicy: Owner
      deletionPolicy: Retain
  namespaces:
  - shop
status:
  conditions:
  - status: "True"
    type: Ready
  externalSecretName: all
  provisionedNamespaces:
  - shop
