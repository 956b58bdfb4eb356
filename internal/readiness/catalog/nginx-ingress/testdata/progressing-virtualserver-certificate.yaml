apiVersion: k8s.nginx.org/v1
kind: VirtualServer
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: Warning
  message: 'TLS secret shop is invalid: secret doesn''t exist'
