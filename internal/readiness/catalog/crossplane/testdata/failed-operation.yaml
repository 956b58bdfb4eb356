apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Succeeded
      status: 'False'
      reason: PipelineError
