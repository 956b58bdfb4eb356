apiVersion: constraints.gatekeeper.sh/v1beta1
kind: RequiredOwner
metadata:
  name: example
  generation: 1
status:
  byPod:
    - id: audit
      observedGeneration: 1
      errors:
        - message: a parameter is not valid
