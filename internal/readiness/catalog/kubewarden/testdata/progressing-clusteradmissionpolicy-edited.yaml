apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: example
  generation: 1
status:
  policyStatus: active
  conditions:
    - type: PolicyUniquelyReachable
      status: 'False'
      reason: LatestReplicaSetIsNotUniquelyReachable
