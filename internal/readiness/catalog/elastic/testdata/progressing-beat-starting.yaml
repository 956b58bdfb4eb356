apiVersion: beat.k8s.elastic.co/v1beta1
kind: Beat
metadata:
  name: example
  namespace: default
  generation: 1
status:
  health: red
