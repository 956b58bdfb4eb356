apiVersion: logging.banzaicloud.io/v1beta1
kind: Flow
metadata:
  name: example
  namespace: default
  generation: 1
