apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: InstallPlanFailed
      status: 'True'
      reason: InstallComponentFailed
