apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata:
  name: example
  generation: 2
status:
  created: true
  byPod:
    - id: audit
      observedGeneration: 2
    - id: webhook
      observedGeneration: 1
