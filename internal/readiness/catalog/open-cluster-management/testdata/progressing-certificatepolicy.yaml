apiVersion: policy.open-cluster-management.io/v1
kind: CertificatePolicy
metadata:
  name: example
  namespace: default
  generation: 1
