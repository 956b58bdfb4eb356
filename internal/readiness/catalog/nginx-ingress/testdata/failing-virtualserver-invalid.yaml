apiVersion: k8s.nginx.org/v1
kind: VirtualServer
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: Invalid
  message: the host is not valid
