apiVersion: elbv2.k8s.aws/v1beta1
kind: TargetGroupBinding
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
