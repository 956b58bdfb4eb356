apiVersion: tekton.dev/v1
kind: PipelineRun
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Succeeded
      status: 'True'
      reason: Completed
