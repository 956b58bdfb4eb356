apiVersion: crd.antrea.io/v1beta1
kind: ClusterNetworkPolicy
metadata:
  name: example
  generation: 1
status:
  observedGeneration: 1
  phase: Pending
  conditions:
    - type: Realizable
      status: 'False'
      reason: NetworkPolicyAppliedToUnsupportedGroup
