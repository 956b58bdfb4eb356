apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Healthy
      status: 'True'
      reason: Running
