apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata:
  name: example
  namespace: default
  generation: 1
