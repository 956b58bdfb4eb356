apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
