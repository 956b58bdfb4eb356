apiVersion: operations.kubeblocks.io/v1alpha1
kind: OpsRequest
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Succeed
