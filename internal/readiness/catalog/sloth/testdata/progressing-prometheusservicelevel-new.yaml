apiVersion: sloth.slok.dev/v1
kind: PrometheusServiceLevel
metadata:
  name: example
  namespace: default
  generation: 1
