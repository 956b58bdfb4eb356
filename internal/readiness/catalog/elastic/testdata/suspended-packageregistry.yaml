apiVersion: packageregistry.k8s.elastic.co/v1alpha1
kind: PackageRegistry
metadata:
  name: example
  namespace: default
  generation: 1
status:
  health: green
  conditions:
    - type: OrchestrationPaused
      status: 'True'
