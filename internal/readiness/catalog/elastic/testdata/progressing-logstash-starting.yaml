apiVersion: logstash.k8s.elastic.co/v1alpha1
kind: Logstash
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  count: 1
status:
  health: red
  expectedNodes: 1
