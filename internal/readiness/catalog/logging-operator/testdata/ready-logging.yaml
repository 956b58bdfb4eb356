apiVersion: logging.banzaicloud.io/v1beta1
kind: Logging
metadata:
  name: example
  generation: 1
spec:
  fluentd: {}
status:
  configCheckResults:
    9f2c: true
