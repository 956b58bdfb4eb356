apiVersion: promoter.argoproj.io/v1alpha1
kind: GitRepository
metadata:
  name: example
  namespace: default
  generation: 1
