apiVersion: config.gatekeeper.sh/v1alpha1
kind: Config
metadata:
  name: example
  namespace: default
  generation: 1
status:
  byPod:
    - id: audit
      observedGeneration: 1
