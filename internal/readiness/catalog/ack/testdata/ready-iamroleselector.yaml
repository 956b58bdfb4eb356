apiVersion: services.k8s.aws/v1alpha1
kind: IAMRoleSelector
metadata:
  name: example
  generation: 1
