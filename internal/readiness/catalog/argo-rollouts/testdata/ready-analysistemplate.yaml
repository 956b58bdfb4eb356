apiVersion: argoproj.io/v1alpha1
kind: AnalysisTemplate
metadata:
  name: example
  namespace: default
  generation: 1
