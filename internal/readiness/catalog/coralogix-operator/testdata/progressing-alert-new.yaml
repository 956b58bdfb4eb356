apiVersion: coralogix.com/v1beta1
kind: Alert
metadata:
  name: example
  namespace: default
  generation: 1
