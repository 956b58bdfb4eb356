apiVersion: policy.linkerd.io/v1alpha1
kind: EgressNetwork
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Accepted
      status: 'False'
      reason: EgressReasonOverlap
