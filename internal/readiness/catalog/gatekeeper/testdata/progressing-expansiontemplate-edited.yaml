apiVersion: expansion.gatekeeper.sh/v1beta1
kind: ExpansionTemplate
metadata:
  name: example
  generation: 2
status:
  byPod:
    - id: audit
      observedGeneration: 1
