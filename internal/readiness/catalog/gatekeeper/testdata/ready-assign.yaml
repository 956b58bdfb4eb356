apiVersion: mutations.gatekeeper.sh/v1
kind: Assign
metadata:
  name: example
  generation: 1
status:
  byPod:
    - id: audit
      observedGeneration: 1
      enforced: true
