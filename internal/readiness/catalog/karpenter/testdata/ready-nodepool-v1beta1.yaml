apiVersion: karpenter.sh/v1beta1
kind: NodePool
metadata:
  name: example
  generation: 1
