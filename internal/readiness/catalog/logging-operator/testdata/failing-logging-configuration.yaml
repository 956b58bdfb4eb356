apiVersion: logging.banzaicloud.io/v1beta1
kind: Logging
metadata:
  name: example
  generation: 1
status:
  problems:
    - 'The check failed. Configcheck pod log: see kubectl logs'
