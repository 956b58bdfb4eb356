apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: UnhealthyDependents
      observedGeneration: 1
    - type: SubnetsReady
      status: 'False'
      reason: SubnetsNotFound
      message: no subnet matches
      observedGeneration: 1
