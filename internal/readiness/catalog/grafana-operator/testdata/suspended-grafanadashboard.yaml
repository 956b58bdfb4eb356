apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  suspend: true
