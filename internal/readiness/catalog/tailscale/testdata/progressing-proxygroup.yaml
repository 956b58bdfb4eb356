apiVersion: tailscale.com/v1alpha1
kind: ProxyGroup
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: ProxyGroupReady
      status: 'False'
      reason: ProxyGroupCreating
      observedGeneration: 1
