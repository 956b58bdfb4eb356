apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  suspend: true
