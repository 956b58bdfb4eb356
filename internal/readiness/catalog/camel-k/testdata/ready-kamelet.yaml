apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: example
  namespace: default
  generation: 1
