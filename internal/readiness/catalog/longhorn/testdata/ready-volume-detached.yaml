apiVersion: longhorn.io/v1beta2
kind: Volume
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: detached
  robustness: unknown
  conditions:
    - type: Scheduled
      status: 'True'
