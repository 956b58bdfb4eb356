apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ResolutionFailed
      status: 'True'
      reason: ConstraintsNotSatisfiable
