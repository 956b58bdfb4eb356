apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: InfrastructureProvider
metadata:
  name: example
  namespace: default
  generation: 2
status:
  observedGeneration: 1
  conditions:
    - type: ProviderInstalled
      status: 'False'
      reason: ComponentsFetchError
      message: the release was not found
      observedGeneration: 2
    - type: Ready
      status: 'True'
      observedGeneration: 1
