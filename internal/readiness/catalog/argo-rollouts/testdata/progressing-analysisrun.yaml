apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Running
