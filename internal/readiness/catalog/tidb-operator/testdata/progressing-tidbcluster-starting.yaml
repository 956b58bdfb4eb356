apiVersion: pingcap.com/v1alpha1
kind: TidbCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: PDUnhealthy
