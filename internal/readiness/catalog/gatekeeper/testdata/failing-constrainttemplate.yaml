apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata:
  name: example
  generation: 1
status:
  created: false
  byPod:
    - id: audit
      observedGeneration: 1
      errors:
        - code: ingest_error
          message: the Rego does not compile
