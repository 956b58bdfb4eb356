apiVersion: tekton.dev/v1
kind: PipelineRun
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  status: PipelineRunPending
status:
  conditions:
    - type: Succeeded
      status: Unknown
      reason: PipelineRunPending
