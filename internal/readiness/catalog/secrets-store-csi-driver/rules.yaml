# Secrets Store CSI Driver: https://github.com/kubernetes-sigs/secrets-store-csi-driver
#
# A SecretProviderClass is configuration, which is read when a pod mounts it.
group: secrets-store.csi.x-k8s.io
kinds: [SecretProviderClass]
source:
  repository: github.com/kubernetes-sigs/secrets-store-csi-driver
  commit: 0aad886f70e9
  function: apis/v1/secretproviderclass_types.go SecretProviderClassStatus (empty)
workloads: none
states:
  - state: ready
