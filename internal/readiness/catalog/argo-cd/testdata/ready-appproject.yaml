apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: example
  namespace: default
  generation: 1
