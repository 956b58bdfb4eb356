apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: InfrastructureProvider
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: PreflightCheckPassed
      status: 'False'
      reason: WaitingForCoreProviderReady
      observedGeneration: 1
