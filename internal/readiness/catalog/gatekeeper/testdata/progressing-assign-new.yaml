apiVersion: mutations.gatekeeper.sh/v1
kind: Assign
metadata:
  name: example
  generation: 1
