apiVersion: constraints.gatekeeper.sh/v1beta1
kind: RequiredOwner
metadata:
  name: example
  generation: 1
