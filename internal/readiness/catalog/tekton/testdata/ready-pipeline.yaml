apiVersion: tekton.dev/v1
kind: Pipeline
metadata:
  name: example
  namespace: default
  generation: 1
