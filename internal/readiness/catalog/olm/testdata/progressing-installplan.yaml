apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Installing
