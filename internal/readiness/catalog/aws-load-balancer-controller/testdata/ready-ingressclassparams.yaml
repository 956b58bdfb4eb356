apiVersion: elbv2.k8s.aws/v1beta1
kind: IngressClassParams
metadata:
  name: example
  generation: 1
