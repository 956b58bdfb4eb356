apiVersion: security-profiles-operator.x-k8s.io/v1
kind: SeccompProfile
metadata:
  name: example
  generation: 1
status:
  status: Installed
