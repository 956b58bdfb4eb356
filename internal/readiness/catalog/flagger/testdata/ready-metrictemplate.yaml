apiVersion: flagger.app/v1beta1
kind: MetricTemplate
metadata:
  name: example
  namespace: default
  generation: 1
