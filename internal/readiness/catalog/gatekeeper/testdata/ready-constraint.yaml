apiVersion: constraints.gatekeeper.sh/v1beta1
kind: RequiredOwner
metadata:
  name: example
  generation: 1
status:
  totalViolations: 4
  byPod:
    - id: audit
      observedGeneration: 1
      enforced: true
