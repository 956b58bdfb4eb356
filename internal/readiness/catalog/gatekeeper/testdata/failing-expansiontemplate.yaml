apiVersion: expansion.gatekeeper.sh/v1beta1
kind: ExpansionTemplate
metadata:
  name: example
  generation: 1
status:
  byPod:
    - id: audit
      observedGeneration: 1
      errors:
        - message: it is invalid
