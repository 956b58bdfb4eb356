apiVersion: loki.grafana.com/v1
kind: AlertingRule
metadata:
  name: example
  namespace: default
  generation: 1
