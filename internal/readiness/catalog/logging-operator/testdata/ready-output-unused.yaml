apiVersion: logging.banzaicloud.io/v1beta1
kind: Output
metadata:
  name: example
  namespace: default
  generation: 1
status:
  active: false
