apiVersion: cluster.redpanda.com/v1alpha2
kind: Topic
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: Failed
      message: Topic reconciliation failed
