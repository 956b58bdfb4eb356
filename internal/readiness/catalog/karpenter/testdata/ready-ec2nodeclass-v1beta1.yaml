apiVersion: karpenter.k8s.aws/v1beta1
kind: EC2NodeClass
metadata:
  name: example
  generation: 1
status:
  subnets:
    - id: s
  securityGroups:
    - id: g
  amis:
    - id: a
