apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata:
  name: example
  generation: 1
status:
  created: true
  byPod:
    - id: audit
      observedGeneration: 1
