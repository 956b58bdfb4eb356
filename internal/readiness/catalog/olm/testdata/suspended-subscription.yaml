apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: UpgradePending
  currentCSV: shop.v1
  conditions:
    - type: InstallPlanPending
      status: 'True'
      reason: RequiresApproval
