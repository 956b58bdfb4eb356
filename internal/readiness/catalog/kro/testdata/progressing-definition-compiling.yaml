apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: example
  generation: 1
status:
  state: Active
  conditions:
    - type: Ready
      status: Unknown
      reason: WaitingForGraphRevisionCompilation
      observedGeneration: 1
