apiVersion: helm.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: example
  generation: 1
