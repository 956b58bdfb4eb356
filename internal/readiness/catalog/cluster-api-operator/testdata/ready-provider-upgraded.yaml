apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: InfrastructureProvider
metadata:
  name: example
  namespace: default
  generation: 2
status:
  observedGeneration: 2
  conditions:
    - type: PreflightCheckPassed
      status: 'True'
      observedGeneration: 2
    - type: ProviderInstalled
      status: 'True'
      observedGeneration: 2
    - type: Ready
      status: 'True'
      observedGeneration: 1
