apiVersion: constraints.gatekeeper.sh/v1beta1
kind: RequiredOwner
metadata:
  name: example
  generation: 2
status:
  byPod:
    - id: audit
      observedGeneration: 1
      enforced: true
