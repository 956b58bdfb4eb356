apiVersion: chaos-mesh.org/v1alpha1
kind: NetworkChaos
metadata:
  name: example
  namespace: default
  generation: 1
status:
  experiment:
    desiredPhase: Run
  conditions:
    - type: AllInjected
      status: 'False'
    - type: AllRecovered
      status: 'True'
