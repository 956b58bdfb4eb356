apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Established
      status: Unknown
      reason: PendingManagedResource
