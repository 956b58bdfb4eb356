apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  approved: true
status:
  phase: Installing
  message: a step is being retried
