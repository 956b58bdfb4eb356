apiVersion: externaldata.gatekeeper.sh/v1beta1
kind: Provider
metadata:
  name: example
  generation: 1
status:
  byPod:
    - id: audit
      observedGeneration: 1
      errors:
        - message: it is invalid
