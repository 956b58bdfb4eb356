apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: example
  generation: 1
status:
  state: Inactive
  conditions:
    - type: Ready
      status: 'False'
      reason: InvalidResourceGraph
      message: the graph has a cycle
      observedGeneration: 1
